use keyfall_sim::Script;
use keyfall_sim::secrets::{blank_lesson, blank_script};

#[test]
fn a_password_is_blanked_however_it_comes() {
    for text in [
        "AUTH hunter2",
        "auth ann \"hunter2 two\"",
        "AUTH \"hunter2",
        "CONFIG SET requirepass hunter2",
        "config set hz 10 MasterAuth 'hunter2' maxmemory 1mb",
        "requirepass hunter2",
        "  masterauth \"hunter2\"\r\n",
        "# requirepass hunter2",
        "#requirepass hunter2",
        "tls-key-file-pass hunter2",
        "ACL SETUSER ann on >hunter2 ~* +@all",
        "user ann on #hunter2 ~*",
        "HELLO 3 AUTH ann hunter2",
        "MIGRATE h 6379 k 0 5 AUTH2 ann hunter2",
        "sentinel auth-pass main hunter2",
        "@repeat 3 AUTH hunter2",
        "127.0.0.1:6379> AUTH hunter2",
        "1700000000.1 [0 127.0.0.1:5000] \"AUTH\" \"hunter2\"",
        "$ redis-cli -h db -a hunter2 ping",
        "redis-cli -u redis://ann:hunter2@db:6379",
        "redis-server --requirepass hunter2",
        "1) \"requirepass\"\n2) \"hunter2\"",
        "masterauth\nhunter2",
        "SET a 1; AUTH hunter2",
        "export REDISCLI_AUTH=hunter2",
    ] {
        let blanked = blank_script(text);
        assert!(!blanked.contains("hunter2") && blanked.contains("***"), "{blanked}");
        assert_eq!(blank_script(&blanked), blanked);
        let parsed = format!("{:?}", Script::parse(text).map(|script| script.text()));
        assert!(!parsed.contains("hunter2"), "{parsed}");
        assert!(!blank_lesson(&format!("Prose.\n```redis\n{text}\n```\n")).contains("hunter2"));
    }
    assert_eq!(
        blank_script("SET a 1\nCONFIG SET requirepass x hz 20\nGET a"),
        "SET a 1\nCONFIG SET requirepass *** hz 20\nGET a"
    );
}

#[test]
fn what_only_looks_like_one_is_left_alone() {
    for text in [
        "SET auth token",
        "HSET user auth x",
        "CONFIG GET requirepass masterauth",
        "GET requirepass\nDBSIZE",
        "# auth tokens expire",
        "# user sessions > 5",
    ] {
        assert_eq!(blank_script(text), text);
    }
    let prose = "AUTH is how a client logs in.\nUser data #1 is kept.\nrequirepass is a setting.\nHello auth world\n";
    let brief = "AUTH matters.\nAUTH 命令用于登录。\nrequirepass 是一个配置项\n# masterauth\n用于副本连接主节点。\n";
    assert_eq!([prose, brief].map(blank_lesson), [prose, brief]);
    assert_eq!(blank_lesson("requirepass hunter2"), "requirepass ***");
}
