//! Whom to trust over HTTPS.

use onecarta_query::{Code, Failure, Result};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};

/// The variable that names a PEM file with a company's own certificate authorities.
pub const CA_FILE: &str = "ONECARTA_CA_FILE";

/// The public authorities, or else those in `CA_FILE`.
pub fn tls() -> Result<TlsConfig> {
    #[expect(deprecated, reason = "the other provider is a large C build")]
    let config = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    let Some(file) = std::env::var_os(CA_FILE).filter(|file| !file.is_empty()) else {
        return Ok(config.build());
    };
    let pem = std::fs::read(&file).map_err(|error| {
        Failure::of_file(
            &error,
            format!("{CA_FILE} names no readable file: {error}; correct it"),
        )
    })?;
    let mut roots = Vec::new();
    for item in parse_pem(&pem) {
        if let Ok(PemItem::Certificate(certificate)) = item {
            roots.push(certificate);
        }
    }
    if roots.is_empty() {
        return Err(Failure::new(
            Code::InvalidArgument,
            format!("{CA_FILE} names a file without PEM certificates; correct it"),
        ));
    }
    Ok(config.root_certs(RootCerts::new_with_certs(&roots)).build())
}
