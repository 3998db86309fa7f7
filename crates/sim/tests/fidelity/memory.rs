//! The growth of `used_memory`, and MEMORY USAGE, over a grid of name and value sizes.

use keyfall_core::{Reply, Version};

use crate::client::Client;
use crate::report::Table;

#[test]
fn string_keys_take_exactly_the_same_memory() {
    let cells: Vec<_> = include_str!("memory.csv").lines().skip(1).collect();
    for line in &cells {
        let [policy, length, value, ttl, keys, growth, usage, encoding] = line.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let settings =
            if policy == "noeviction" { String::new() } else { format!("maxmemory 4gb maxmemory-policy {policy}") };
        let mut client = Client::new(Version::V7_2, 1, &settings);
        let name = |id: u32| format!("k{id:0digits$}", digits = length.parse::<usize>().unwrap() - 1);
        let value = value.strip_prefix("int ").map_or_else(|| "x".repeat(value.parse().unwrap()), str::to_owned);
        let mut set: Vec<_> =
            ["SET", "", &value, "EX", "3600"].into_iter().take(if ttl == "1" { 5 } else { 3 }).map(Vec::from).collect();

        let before = client.server.used_memory();
        for id in 0..keys.parse().unwrap() {
            set[1] = name(id).into_bytes();
            client.call(&set);
        }
        client.send_at(client.whole_second(5));
        assert_eq!((client.server.used_memory() - before).0.to_string(), growth, "{line}");
        assert_eq!(client.run(&format!("MEMORY USAGE {}", name(1))), Reply::Integer(usage.parse().unwrap()), "{line}");
        assert_eq!(client.run(&format!("OBJECT ENCODING {}", name(1))), Reply::bulk(encoding), "{line}");
    }
    let mut table = Table::new("memory", &["Figure", "Cells equal to the byte"]);
    for figure in ["Growth of `used_memory`", "`MEMORY USAGE`"] {
        table.row(figure);
        table.text(format!("all {}", cells.len()));
    }
    table.finish();
}
