//! Downloads from a loopback hub. They are tested here because only core can pin other checksums.

#[path = "../../../tests/support/tiny_model.rs"]
mod tiny_model;

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use sha2::{Digest, Sha256};

use super::hub::HubFile;
use super::*;

/// Answers each request's path, also as a proxy that is its own far end.
struct Server {
    address: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    fn start(answer: fn(&str, &mut TcpStream) -> io::Result<()>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let seen = Arc::clone(&requests);
        let serve = move |mut stream: TcpStream| {
            let mut lines = BufReader::new(stream.try_clone()?).lines().map_while(Result::ok);
            while let Some(request) = lines.next() {
                lines.find(String::is_empty);
                seen.lock().unwrap().push(request.clone());
                if !request.starts_with("CONNECT") {
                    return answer(request.split(' ').nth(1).unwrap(), &mut stream);
                }
                stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
            }
            Ok(())
        };
        thread::spawn(move || listener.incoming().flatten().map(serve).for_each(drop));
        Self { address, requests }
    }

    fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

fn send(stream: &mut TcpStream, status: &str, promised: usize, body: &[u8]) -> io::Result<()> {
    write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {promised}\r\n\r\n")?;
    stream.write_all(body)
}

/// Like the real one, it sends the large file's reader elsewhere.
fn hub(path: &str, stream: &mut TcpStream) -> io::Result<()> {
    let body = match path {
        "/tiny/model/resolve/abc/tokenizer.json" => tiny_model::tokenizer(),
        "/tiny/model/resolve/abc/onnx/model.onnx" => {
            return send(stream, "302 Found\r\nLocation: /store", 0, b"");
        }
        "/store" => tiny_model::network(),
        _ => return send(stream, "404 Not Found", 0, b""),
    };
    send(stream, "200 OK", body.len(), &body)
}

struct Scene {
    home: TempDir,
    library: LibraryDir,
}

impl Scene {
    fn new() -> Self {
        let home = TempDir::new().unwrap();
        let library = crate::Library::open(home.path()).unwrap();
        library.workspace(&Place::first()).unwrap();
        Self { library: LibraryDir::at(home.path()).unwrap(), home }
    }

    fn download(&self, variables: &[(&str, &str)], report: Report) -> Result<()> {
        let files = [tiny_model::network(), tiny_model::tokenizer()];
        let sums = files.each_ref().map(|bytes| {
            Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect::<String>()
        });
        let file =
            |at: usize, path| HubFile { path, bytes: files[at].len() as u64, sha256: &sums[at] };
        let (network, tokenizer) = (file(0, "onnx/model.onnx"), file(1, "tokenizer.json"));
        let release = Release { name: "tiny/model", revision: "abc", network, tokenizer };
        let variables = variables.iter().map(|&(name, value)| (name.into(), value.into()));
        let machine = Machine::new(self.home.path().to_owned(), variables);
        download(&self.library, &release, &machine, report)
    }

    fn install(&self, variables: &[(&str, &str)]) -> Result<()> {
        self.download(variables, &mut |_| ControlFlow::Continue(()))
    }

    fn assert_nothing_is_left(&self) {
        assert_eq!(status(&self.library).state, ModelState::Absent);
        assert_eq!(visible_names(&model::root(self.home.path())).unwrap(), [""; 0]);
    }
}

#[test]
fn a_download_reports_its_progress_and_is_made_once() {
    let (scene, server) = (Scene::new(), Server::start(hub));
    let mut reports = Vec::new();
    let endpoint = [("HF_ENDPOINT", &*format!("{}/", server.address))];
    let mut report = |progress| {
        reports.push(progress);
        ControlFlow::Continue(())
    };
    scene.download(&endpoint, &mut report).unwrap();

    let installed = status(&scene.library);
    assert_eq!((installed.state, &*installed.name), (ModelState::Ready, "tiny/model"));
    let skills = usable::usable(&places::open(&scene.library, &Place::first()).unwrap()).unwrap();
    for (stage, total) in
        [(ModelStage::Downloading, installed.bytes), (ModelStage::Embedding, skills.len() as u64)]
    {
        assert!(reports.contains(&ModelProgress { stage, done: total, total }), "{reports:?}");
    }
    scene.install(&endpoint).unwrap();
    assert_eq!(server.requests().len(), 3);
}

#[test]
fn a_bad_answer_is_named_and_installs_nothing() {
    type Answer = fn(&str, &mut TcpStream) -> io::Result<()>;
    let answers: [(Answer, &str); 4] = [
        (|_, stream| send(stream, "403 Forbidden", 0, b""), "status 403"),
        (|_, stream| send(stream, "200 OK", 14, b"Please sign in"), "checksum"),
        (|_, stream| send(stream, "200 OK", 300, b"{"), "tokenizer.json could not be fetched"),
        (
            |_, stream| {
                send(stream, "200 OK", 1 << 30, b"")?;
                io::copy(&mut io::repeat(0), stream).map(drop)
            },
            "checksum",
        ),
    ];
    let scene = Scene::new();
    for (answer, cause) in answers {
        let endpoint = Server::start(answer).address.replace("//", "//me:hunter2hunter2@");
        let error = scene.install(&[("HF_ENDPOINT", &endpoint)]).unwrap_err();
        assert_eq!(error.kind(), "network");
        let message = error.to_string();
        assert!(message.contains(cause) && !message.contains("hunter2"), "{message}");
        scene.assert_nothing_is_left();
    }
}

#[test]
fn it_can_be_cancelled_while_the_server_is_silent_and_while_embedding() {
    let silent = Server::start(|_, stream| io::copy(stream, &mut io::sink()).map(drop));
    let scene = Scene::new();
    for (server, last) in
        [(silent, ModelStage::Downloading), (Server::start(hub), ModelStage::Embedding)]
    {
        let outcome = scene.download(&[("HF_ENDPOINT", &server.address)], &mut |progress| {
            assert!(matches!(remove(&scene.library), Err(Error::Conflict(_))));
            if progress.stage == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert!(matches!(outcome, Err(Error::Cancelled)), "{outcome:?}");
        scene.assert_nothing_is_left();
    }
}

#[test]
fn a_proxy_is_used_unless_the_host_is_exempt() {
    for (exempt, is_used) in [("", true), ("localhost, 127.0.0.1", false)] {
        let (server, proxy) = (Server::start(hub), Server::start(hub));
        let variables = [
            ("HF_ENDPOINT", &*server.address),
            ("HTTP_PROXY", &proxy.address),
            ("no_proxy", exempt),
        ];
        Scene::new().install(&variables).unwrap();
        assert_eq!([server, proxy].map(|it| it.requests().is_empty()), [is_used, !is_used]);
    }
}

#[test]
fn a_wrong_variable_is_named() {
    let (scene, server) = (Scene::new(), Server::start(hub));
    let no_certificate = scene.library.settings_path();
    for (name, value) in [
        ("HF_ENDPOINT", "127.0.0.1"),
        ("HTTP_PROXY", "not an address"),
        ("SSL_CERT_FILE", "missing.pem"),
        ("SSL_CERT_FILE", no_certificate.to_str().unwrap()),
    ] {
        let error = scene.install(&[("HF_ENDPOINT", &server.address), (name, value)]).unwrap_err();
        assert!(error.kind() == "invalid" && error.to_string().contains(name), "{error}");
        scene.assert_nothing_is_left();
    }
}
