//! A real Redis, on a Unix socket in a temporary folder.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use keyfall_core::Reply;
use tempfile::TempDir;

pub struct Real {
    process: Child,
    folder: TempDir,
    socket: BufReader<UnixStream>,
}

impl Real {
    pub fn start() -> Real {
        let folder = TempDir::new().unwrap();
        let process = Command::new("redis-server")
            .args(["--port", "0", "--unixsocket", "socket", "--save", "", "--enable-debug-command", "yes"])
            .args(["--latency-tracking", "no", "--slowlog-log-slower-than", "-1"])
            .current_dir(&folder)
            .stdout(Stdio::null())
            .spawn()
            .expect("redis-server 7.2.11 on PATH, which ./dev test installs");
        let connect = |_| {
            UnixStream::connect(folder.path().join("socket"))
                .inspect_err(|_| std::thread::sleep(Duration::from_millis(2)))
                .ok()
        };
        let socket = BufReader::new((0..10_000).find_map(connect).expect("redis-server listens"));
        let mut real = Real { process, folder, socket };
        assert_eq!(real.info("redis_version"), "7.2.11");
        real
    }

    pub fn socket_path(&self) -> PathBuf {
        self.folder.path().join("socket")
    }

    pub fn call(&mut self, args: &[Vec<u8>]) -> Reply {
        let mut request = format!("*{}\r\n", args.len()).into_bytes();
        for arg in args {
            request.extend([format!("${}\r\n", arg.len()).as_bytes(), arg, b"\r\n"].concat());
        }
        self.socket.get_mut().write_all(&request).unwrap();
        self.read()
    }

    pub fn run(&mut self, line: &str) -> Reply {
        self.call(&keyfall_sim::redis_cli::split(line).unwrap())
    }

    pub fn info(&mut self, field: &str) -> String {
        let Reply::Bulk(text) = self.run("INFO") else { panic!("INFO answers with text") };
        let text = String::from_utf8(text).unwrap();
        text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':')).unwrap().to_owned()
    }

    fn read(&mut self) -> Reply {
        let mut line = Vec::new();
        self.socket.read_until(b'\n', &mut line).unwrap();
        let text = String::from_utf8_lossy(&line[1..line.len() - 2]).into_owned();
        match (line[0], text.parse::<i64>()) {
            (b'+', _) => Reply::Status(text),
            (b'-', _) => Reply::Error(text),
            (b':', Ok(number)) => Reply::Integer(number),
            (b'$' | b'*', Ok(-1)) => Reply::Nil,
            (b'*', Ok(count)) => Reply::Array((0..count).map(|_| self.read()).collect()),
            (b'$', Ok(length)) => {
                let mut bytes = vec![0; length as usize + 2];
                self.socket.read_exact(&mut bytes).unwrap();
                Reply::bulk(&bytes[..length as usize])
            }
            _ => panic!("not a reply: {text}"),
        }
    }
}

impl Drop for Real {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
