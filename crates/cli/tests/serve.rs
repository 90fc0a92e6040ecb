//! `madang serve`, run as a program.
#![cfg(test)]

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    process::{Command, Stdio},
    thread,
};

fn madang_serve() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_madang"));
    command
        .args(["serve", "--port", "0"])
        .env_clear()
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

#[test]
fn a_key_file_reaches_the_upstream_and_no_log() {
    let upstream = TcpListener::bind("127.0.0.1:0").unwrap();
    let data = tempfile::tempdir().unwrap();
    fs::write(data.path().join("api-key"), "\u{feff}sk-from-a-file\r\n\r\n").unwrap();
    let mut server = madang_serve()
        .env("OPENAI_BASE_URL", format!("http://{}", upstream.local_addr().unwrap()))
        .env("OPENAI_API_KEY", "")
        .arg("--data")
        .arg(data.path())
        .spawn()
        .unwrap();
    // The upstream hangs up without a proper answer, so that the server has something to log.
    let headers = thread::spawn(move || {
        let (mut connection, _) = upstream.accept().unwrap();
        let lines = BufReader::new(&connection).lines().map(Result::unwrap);
        let headers: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        connection.write_all(b"?").unwrap();
        headers
    });
    let (mut output, mut log) = (BufReader::new(server.stdout.take().unwrap()), String::new());
    output.read_line(&mut log).unwrap();
    let url = format!("{}api/v1/chat/completions", log.split_whitespace().last().unwrap());
    let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    let status = client.post(url).body("{}").send().map(|response| response.status().as_u16());
    let mut errors = BufReader::new(server.stderr.take().unwrap());
    errors.read_line(&mut log).unwrap();
    server.kill().unwrap();
    output.read_to_string(&mut log).unwrap();
    errors.read_to_string(&mut log).unwrap();
    server.wait().unwrap();

    assert_eq!(status.unwrap(), 502);
    assert!(headers.join().unwrap().contains(&"authorization: Bearer sk-from-a-file".into()));
    assert!(log.contains("cannot reach") && !log.contains("sk-from-a-file"), "{log}");
}

#[test]
fn a_bad_setting_is_named() {
    for (arguments, complaint) in [
        (["--upstream", "localhost:8080"], "http or https address"),
        (["--upstream", ""], "the upstream is empty"),
        (["--key-file", "missing"], "cannot read the key from missing"),
        (["--page", "missing"], "holds no index.html"),
        (["--host", "0.0.0.0"], "needs a limit"),
        (["--public-name", "madang.example"], "needs a limit"),
    ] {
        let output = madang_serve().args(arguments).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8(output.stderr).unwrap().contains(complaint), "{complaint}");
    }
}
