//! How to load and publish the exported extension.

use serde::Serialize;

use super::extension::{Exported, ROOT_URL, SERVICE};

#[derive(Serialize)]
pub struct Installation {
    #[serde(flatten)]
    pub exported: Exported,
    pub instructions: String,
}

impl Installation {
    pub fn of(exported: Exported) -> Installation {
        let Exported {
            folder,
            extension,
            role,
            endpoint,
            ..
        } = &exported;
        let instructions = format!(
            r#"1. Load it, with DIR being {folder}. Leave its safe mode on. With the Designer:
     1cv8 DESIGNER /F BASE /N USER /LoadConfigFromFiles DIR -Extension {extension} /UpdateDBCfg
   or with ibcmd:
     ibcmd infobase config import --db-path=BASE --data=EMPTY_FOLDER --extension {extension} DIR
     ibcmd config apply --db-path=BASE --data=EMPTY_FOLDER --extension {extension} --force
2. Give a user the role {role}, beside the rights to read what the agent may see.
   With the Standard Subsystems Library, put the role in an access group's profile.
3. Publish the service. For Apache or IIS, put this inside <point> in default.vrd, and restart the web server:
     <httpServices publishExtensionsByDefault="true">
       <service name="{SERVICE}" rootUrl="{ROOT_URL}" enable="true" reuseSessions="autouse" sessionMaxAge="20"/>
     </httpServices>
   Publishing again rewrites that file. For ibsrv, put this in its settings:
     http:
       - base: /BASE
         http-services:
           service:
             - {{name: {SERVICE}, extension-name: {extension}, root: {ROOT_URL}, publish: true}}
4. Try it, and save the login for the data_* tools. Use https, since the login is sent with each request:
     curl --user USER https://HOST/BASE/hs/{ROOT_URL}/health
     onecarta credentials add --url https://HOST/BASE --username USER --title TITLE
   Any MCP client can also use https://HOST/BASE/{endpoint} directly, with a Basic Authorization header."#
        );
        Installation {
            exported,
            instructions,
        }
    }
}
