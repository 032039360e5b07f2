//! `live export`, and live data as text.

use std::path::PathBuf;

use clap::Subcommand;
use onecarta_driver::live::{BaseInfo, Cell, Events, Exported, Live, ROOT_URL, Rows, SERVICE};
use serde::Serialize;

use crate::render::{Page, Render};

#[derive(Subcommand)]
pub enum LiveAction {
    /// Write the extension, fitted to the snapshot's base, and print how to load and publish it
    Export {
        /// A new or empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

#[derive(Serialize)]
pub struct Installation {
    #[serde(flatten)]
    exported: Exported,
    instructions: String,
}

impl Installation {
    pub fn of(exported: Exported) -> Installation {
        let Exported { folder, extension, role, endpoint, .. } = &exported;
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
        Installation { exported, instructions }
    }
}

impl Render for Installation {
    fn render(&self, page: &mut Page) {
        let Exported { snapshot, extension, language, compatibility_mode, .. } = &self.exported;
        page.line(format!("Wrote the extension {extension} for the snapshot {snapshot}: {language}, {compatibility_mode}."));
        self.instructions.lines().for_each(|line| page.line(line));
    }
}

impl<T: Render> Render for Live<T> {
    fn render(&self, page: &mut Page) {
        self.result.render(page);
        self.differences.iter().for_each(|difference| page.line(format!("Warning: {difference}.")));
    }
}

fn cell_text(cell: &Cell) -> String {
    match cell {
        Cell::Null => "NULL".to_owned(),
        Cell::Flag(flag) => flag.to_string(),
        Cell::Number(number) => number.to_string(),
        Cell::Text(text) => text.clone(),
        Cell::Rows(nested) => {
            let rows: Vec<_> = nested.rows.iter().map(|row| row_text(row)).collect();
            format!("[{}{}]", rows.join("; "), if nested.truncated { "; and more" } else { "" })
        }
        Cell::Typed(cell) if cell.empty => format!("(empty {})", cell.type_name),
        Cell::Typed(cell) => {
            let shown = cell.presentation.as_ref().or(cell.value.as_ref()).unwrap_or(&cell.type_name);
            let whole = cell.length.map(|length| format!("{length} letters in all"));
            cell.link.clone().or(whole).map_or(shown.clone(), |more| format!("{shown} <{more}>"))
        }
    }
}

fn row_text(row: &[Cell]) -> String {
    row.iter().map(cell_text).collect::<Vec<_>>().join(" | ")
}

impl Render for Rows {
    fn render(&self, page: &mut Page) {
        page.line(self.columns.join(" | "));
        self.rows.iter().for_each(|row| page.line(row_text(row)));
        let more = if self.truncated { ", and there are more; filter, aggregate or raise the limit" } else { "" };
        page.line(format!("Rows: {}{more}.", self.rows.len()));
    }
}

impl Render for Events {
    fn render(&self, page: &mut Page) {
        for event in &self.events {
            let data = event.data.as_ref().map_or(event.data_presentation.clone(), cell_text);
            let parts = [&event.time, &event.level, &event.event, &event.user, &event.metadata, &data, &event.comment];
            page.line(parts.into_iter().filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join(" | "));
        }
        let more = if self.truncated { ", and there are earlier ones; filter, or give an earlier end" } else { "" };
        page.line(format!("Events since {}: {}{more}.", self.start, self.events.len()));
    }
}

impl Render for BaseInfo {
    fn render(&self, page: &mut Page) {
        let (own, time) = (&self.configuration, self.time.as_deref().unwrap_or_default());
        page.line(format!("{} {} on {}; its time is {time}", own.name, own.version, self.platform));
        page.section("Extensions", self.extensions.iter().flatten().map(|one| [one.name.clone(), one.version.clone()]));
    }
}
