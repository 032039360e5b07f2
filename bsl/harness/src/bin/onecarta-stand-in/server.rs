//! `ibsrv`. To any request it answers with a page that has its version and its base's folder,
//! unless it is to serve the live extension.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;

use onecarta_harness::live::Service;
use serde::Deserialize;

use crate::base::{Base, EXTENSIONS, SERVED};
use crate::line::Line;
use crate::script::{Done, Script};

#[derive(Deserialize)]
struct Settings {
    server: Address,
    database: Database,
    #[serde(default)]
    http: serde_json::Value,
}

#[derive(Deserialize)]
struct Address {
    address: String,
    port: u16,
}

#[derive(Deserialize)]
struct Database {
    path: String,
}

pub fn run(words: &[String], script: &Script) -> Done {
    let names = [
        "--data=",
        "--config=",
        "--name=",
        "--direct-regport=",
        "--direct-range=",
    ];
    let line = Line::parse(words, &[], &names, &names)?;
    let Settings {
        server,
        database,
        http,
    } = serde_saphyr::from_str(&std::fs::read_to_string(line.get("--config="))?)?;
    let (first, last) = line
        .get("--direct-range=")
        .split_once(':')
        .ok_or("the range is not A:B")?;
    let ports = [server.port, line.get("--direct-regport=").parse()?]
        .into_iter()
        .chain(first.parse()?..=last.parse()?);
    let mut listeners = ports
        .map(|port| TcpListener::bind((&*server.address, port)))
        .collect::<Result<Vec<_>, _>>()?;
    // As with the real one, the ports are open before the base is taken.
    script.step(if database.path.ends_with("manager") {
        "manager-server"
    } else {
        "server"
    })?;
    let _base = Base::open(&database.path, false)?;
    let version = script
        .folder
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let page = format!("var VERSION = \"{version}\"; {SERVED}{}", database.path);
    let answer = format!(
        "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{page}",
        page.len()
    );
    writeln!(std::io::stdout(), "[INFO] Stand-in server ready.")?;
    let services = &http[0]["http-services"];
    let may_be_extension = services["publish-extensions-by-default"] == true
        || services["service"][0]["extension-name"] == "Onecarta";
    if may_be_extension && services["service"][0]["name"] == "Onecarta_MCP" {
        let folder = Path::new(&database.path).join(EXTENSIONS).join("Onecarta");
        return Ok(Service::load(
            &folder,
            serde_json::from_str(include_str!("../../../demo-base.json"))?,
        )?
        .serve(listeners.remove(0))?);
    }
    std::thread::scope(|scope| {
        for listener in &listeners[..2] {
            scope.spawn(|| {
                for mut stream in listener.incoming().flatten() {
                    BufReader::new(&stream)
                        .lines()
                        .map_while(Result::ok)
                        .find(String::is_empty);
                    let _ = stream.write_all(answer.as_bytes());
                }
            });
        }
    });
    Ok(())
}
