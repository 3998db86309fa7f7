//! Moving a script from one version to another.

use keyfall_core::Version;
use keyfall_sim::World;

use crate::{played, replies, script};

fn error(text: &str) -> String {
    World::default().play(&script(text)).unwrap_err().to_string()
}

#[test]
fn the_same_key_takes_what_it_takes_on_each_real_server() {
    let usage = |version: &str| replies(&format!("{version}SET user:42 Ada; MEMORY USAGE user:42")).remove(1);
    assert_eq!(
        ["", "@version 8.8; ", "@version valkey-9.1; "].map(usage),
        ["(integer) 64", "(integer) 40", "(integer) 32"]
    );
}

#[test]
fn only_an_empty_server_changes_its_layout() {
    assert!(error("SET k v; @version 8.8").contains("lays its keys out differently"));
    assert!(error("SET k v; SAVE; DEL k; @version valkey-9.1").contains("in a file"));
    assert_eq!(played("SET k v; @version 5.0").server().version(), Version::V5_0);
    assert_eq!(played("SET k v; DEL k; @version 8.8").server().version(), Version::V8_8);
}

#[test]
fn a_policy_is_never_dropped_unseen() {
    let lrm = "@version 8.8; CONFIG SET maxmemory 2mb maxmemory-policy allkeys-lrm";
    assert!(error(&format!("{lrm}; @version 7.2")).contains("Redis 7.2 has no allkeys-lrm"));

    let mut moved = script(lrm);
    assert_eq!(moved.first_too_new(), None);
    moved.set_up("@version", "valkey-9.1", 0).unwrap();
    let (line, version, cause) = moved.first_too_new().unwrap();
    assert_eq!((line, version, cause.contains("Redis 8.6")), (2, Version::Valkey9_1, true));
}

#[test]
fn a_switch_leaves_the_keys_as_much_room() {
    let room = |script: &keyfall_sim::Script| {
        let mut world = World::default();
        world.play(script).unwrap();
        world.server().config().maxmemory - world.server().used_memory()
    };
    let mut moved = script("@version 8.8; CONFIG SET maxmemory 2mb");
    let before = room(&moved);
    moved.set_up("@version", "valkey-9.1", 0).unwrap();
    assert_eq!(room(&moved), before);
}
