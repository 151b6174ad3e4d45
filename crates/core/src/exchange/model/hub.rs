//! Fetches a model's files from the Hugging Face hub, and accepts only the expected bytes.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use sha2::{Digest, Sha256};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::{Agent, Proxy};

use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;

const HUB: &str = "https://huggingface.co";
const PATIENCE: Duration = Duration::from_secs(60);
/// How soon a cancellation is noticed while the network is silent.
const TICK: Duration = Duration::from_millis(100);

/// One revision of a model on the hub.
pub(crate) struct Release<'a> {
    pub name: &'a str,
    pub revision: &'a str,
    pub network: HubFile<'a>,
    pub tokenizer: HubFile<'a>,
}

pub(crate) struct HubFile<'a> {
    pub path: &'a str,
    pub bytes: u64,
    pub sha256: &'a str,
}

/// The model that is offered: English, Apache-2.0, and quick enough to load for each message.
pub(crate) const OFFERED: Release = Release {
    name: "Xenova/all-MiniLM-L6-v2",
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    network: HubFile {
        path: "onnx/model_quantized.onnx",
        bytes: 22_972_370,
        sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
    tokenizer: HubFile {
        path: "tokenizer.json",
        bytes: 711_661,
        sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
};

impl Release<'_> {
    pub fn bytes(&self) -> u64 {
        self.network.bytes + self.tokenizer.bytes
    }
}

/// The way from this machine to one release's files.
pub(super) struct Hub {
    agent: Agent,
    endpoint: String,
    folder: String,
}

impl Hub {
    pub fn new(release: &Release, machine: &Machine) -> Result<Self> {
        let endpoint = variable(machine, &["HF_ENDPOINT"]).unwrap_or(HUB).trim_end_matches('/');
        let Some((scheme @ ("http" | "https"), _)) = endpoint.split_once("://") else {
            return Err(Error::Invalid("HF_ENDPOINT must begin with https:// or http://".into()));
        };
        #[expect(
            deprecated,
            reason = "public files need no post-quantum secrecy, or a large C build"
        )]
        let ciphers = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(ciphers)
            .root_certs(certificates(machine)?);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .proxy(proxy(machine, scheme)?)
            .user_agent(concat!("mori-skills/", env!("CARGO_PKG_VERSION")))
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE));
        Ok(Self {
            agent: config.build().into(),
            // An address may hold a password, which an error must not show.
            endpoint: crate::text::secrets::mask(endpoint),
            folder: format!("{endpoint}/{}/resolve/{}", release.name, release.revision),
        })
    }

    /// Writes `file` to `target`. `advance` hears of each piece's size, and its error stops it.
    pub fn fetch(
        &self,
        file: &HubFile,
        target: &Path,
        advance: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<()> {
        let failed = |cause: String| {
            Error::Network(format!(
                "{} could not be fetched from {}: {cause}. Nothing was installed",
                file.path, self.endpoint
            ))
        };
        let (agent, url) = (self.agent.clone(), format!("{}/{}", self.folder, file.path));
        let (pieces, arrivals) = mpsc::sync_channel(16);
        thread::spawn(move || {
            // Nobody listens after a cancellation.
            receive(&agent, &url, &pieces).or_else(|cause| pieces.send(Err(cause)))
        });

        let mut written = File::create(target).at(target)?;
        let (mut sum, mut size) = (Sha256::new(), 0);
        while size <= file.bytes {
            let piece = match arrivals.recv_timeout(TICK) {
                Ok(piece) => piece.map_err(|cause| failed(explained(cause)))?,
                Err(RecvTimeoutError::Timeout) => Vec::new(),
                Err(RecvTimeoutError::Disconnected) => break,
            };
            written.write_all(&piece).at(target)?;
            sum.update(&piece);
            size += piece.len() as u64;
            advance(piece.len() as u64)?;
        }
        let sum: String = sum.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        if sum != file.sha256 {
            return Err(failed("what arrived does not have the expected checksum".into()));
        }
        written.sync_all().at(target)
    }
}

type Piece = Result<Vec<u8>, ureq::Error>;

fn receive(agent: &Agent, url: &str, pieces: &SyncSender<Piece>) -> Result<(), ureq::Error> {
    let mut body = agent.get(url).call()?.into_body().into_reader();
    let mut buffer = vec![0; 64 * 1024];
    loop {
        let count = body.read(&mut buffer)?;
        if count == 0 || pieces.send(Ok(buffer[..count].to_vec())).is_err() {
            return Ok(());
        }
    }
}

fn explained(error: ureq::Error) -> String {
    match error {
        ureq::Error::StatusCode(status) => format!("the server answered with status {status}"),
        ureq::Error::Timeout(_) => "the server did not answer for a minute".into(),
        ureq::Error::Io(cause) => match cause.get_ref().and_then(|inner| inner.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(fault)) => format!(
                "its certificate is not trusted ({fault}). If your network has a certificate of \
                 its own, name that file in SSL_CERT_FILE"
            ),
            _ => cause.to_string(),
        },
        other => other.to_string(),
    }
}

fn variable<'m>(machine: &'m Machine, names: &[&str]) -> Option<&'m str> {
    names.iter().find_map(|name| machine.variable(name)?.to_str())
}

/// Those in `SSL_CERT_FILE` if it is set, on any system, as with curl and Python.
fn certificates(machine: &Machine) -> Result<RootCerts> {
    let Some(path) = machine.variable("SSL_CERT_FILE").map(Path::new) else {
        return Ok(RootCerts::PlatformVerifier);
    };
    let unusable = |cause: &dyn std::fmt::Display| {
        Error::Invalid(format!("SSL_CERT_FILE names {}: {cause}", path.display()))
    };
    let pem = fs::read(path).map_err(|cause| unusable(&cause))?;
    let found: Vec<_> = parse_pem(&pem)
        .filter_map(|item| match item {
            Ok(PemItem::Certificate(certificate)) => Some(certificate),
            _ => None,
        })
        .collect();
    if found.is_empty() {
        return Err(unusable(&"it holds no PEM certificate"));
    }
    Ok(RootCerts::new_with_certs(&found))
}

/// ureq would read these variables from the process, and core is told its environment.
fn proxy(machine: &Machine, scheme: &str) -> Result<Option<Proxy>> {
    let own = format!("{scheme}_proxy");
    let Some(address) = variable(machine, &[&own, &own.to_uppercase(), "all_proxy", "ALL_PROXY"])
    else {
        return Ok(None);
    };
    let invalid = |_| {
        Error::Invalid(format!(
            "The proxy in {} or ALL_PROXY is not a valid address",
            own.to_uppercase()
        ))
    };
    let given = Proxy::new(address).map_err(invalid)?;
    let mut proxy = Proxy::builder(given.protocol()).host(given.host()).port(given.port());
    if let Some(name) = given.username() {
        proxy = proxy.username(name).password(given.password().unwrap_or_default());
    }
    let exempt = variable(machine, &["no_proxy", "NO_PROXY"]).unwrap_or_default();
    for host in exempt.split(',').map(str::trim).filter(|host| !host.is_empty()) {
        proxy = proxy.no_proxy(host).no_proxy(&format!(".{host}"));
    }
    proxy.build().map(Some).map_err(invalid)
}
