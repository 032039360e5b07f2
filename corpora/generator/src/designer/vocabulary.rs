//! The format's version and namespaces.

pub(super) const VERSION: &str = r#" version="2.20""#;

pub(super) const XR: &str = r#"xmlns:xr="http://v8.1c.ru/8.3/xcf/readable""#;

pub(super) const APP_AND_CFG: &str = r#"xmlns:app="http://v8.1c.ru/8.2/managed-application/core" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config""#;

pub(super) const INTERFACE: &str = concat!(
    r#"xmlns:ent="http://v8.1c.ru/8.1/data/enterprise" xmlns:lf="http://v8.1c.ru/8.2/managed-application/logform" "#,
    r#"xmlns:style="http://v8.1c.ru/8.1/data/ui/style" xmlns:sys="http://v8.1c.ru/8.1/data/ui/fonts/system" "#,
    r#"xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" "#,
    r#"xmlns:web="http://v8.1c.ru/8.1/data/ui/colors/web" xmlns:win="http://v8.1c.ru/8.1/data/ui/colors/windows""#
);
