//! XDTO packages, and XML Schemas.

use onecarta_editor::{Edit, Options, Outcome, xsd};
use serde_json::json;

use crate::support::*;

const PACKAGE: &str = "XDTOPackage.Заказы";
/// It is written as an export writes it, so the way back must give the same text.
const XSD: &str = r###"<?xml version="1.0" encoding="UTF-8"?>
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:tns="urn:orders" targetNamespace="urn:orders" elementFormDefault="unqualified" attributeFormDefault="unqualified">
	<xs:element name="order" type="tns:Order"/>
	<xs:simpleType name="Code">
		<xs:restriction base="xs:string">
			<xs:maxLength value="9"/>
			<xs:pattern value="[^&lt;&amp;]+"/>
		</xs:restriction>
	</xs:simpleType>
	<xs:simpleType name="Codes">
		<xs:list itemType="tns:Code"/>
	</xs:simpleType>
	<xs:simpleType name="Either">
		<xs:union memberTypes="tns:Code xs:int"/>
	</xs:simpleType>
	<xs:complexType name="Money">
		<xs:simpleContent>
			<xs:extension base="xs:decimal">
				<xs:attribute name="currency" type="xs:string" use="required" fixed="RUB"/>
			</xs:extension>
		</xs:simpleContent>
	</xs:complexType>
	<xs:complexType name="Party" abstract="true">
		<xs:choice>
			<xs:element name="person" type="tns:Code"/>
			<xs:element name="firm" type="tns:Code" nillable="true"/>
		</xs:choice>
	</xs:complexType>
	<xs:complexType name="Order">
		<xs:complexContent>
			<xs:extension base="tns:Party">
				<xs:sequence>
					<xs:element name="order-line" minOccurs="0" maxOccurs="unbounded">
						<xs:complexType>
							<xs:sequence>
								<xs:element name="sum" type="tns:Money"/>
								<xs:any namespace="##any" processContents="lax" minOccurs="0" maxOccurs="unbounded"/>
							</xs:sequence>
							<xs:anyAttribute namespace="##any" processContents="lax"/>
						</xs:complexType>
					</xs:element>
				</xs:sequence>
				<xs:attribute name="state">
					<xs:simpleType>
						<xs:restriction base="xs:string">
							<xs:enumeration value="new"/>
						</xs:restriction>
					</xs:simpleType>
				</xs:attribute>
			</xs:extension>
		</xs:complexContent>
	</xs:complexType>
</xs:schema>
"###;

fn from_xsd(project: &Project, is_new: bool, text: &str) -> onecarta_query::Result<Outcome> {
    let (name, properties) = (PACKAGE.to_owned(), vec![format!("Xsd={text}")]);
    let edit = if is_new {
        Edit::Add {
            name,
            properties,
            position: Default::default(),
        }
    } else {
        Edit::Set { name, properties }
    };
    project.try_edits(&[edit], &Options::default())
}

fn with_package(format: onecarta_generator::Format) -> Project {
    let project = Project::base(format);
    assert_eq!(from_xsd(&project, true, XSD).unwrap().notes, [""; 0]);
    project
}

#[test]
fn a_schema_comes_back_from_its_package() {
    for format in ALL {
        let project = with_package(format);
        let exported = xsd::export(&project.snapshot(), PACKAGE).unwrap().result;
        assert_eq!((&*exported.text, exported.lost), (XSD, Vec::new()));
        let as_windows_has_it = format!(
            "\u{feff}{}",
            XSD.replace('\n', "\r\n")
                .replace("xs:", "")
                .replace("xmlns:xs", "xmlns")
        );
        assert!(
            !from_xsd(&project, false, &as_windows_has_it)
                .unwrap()
                .applied
        );
    }
}

#[test]
fn show_and_diff_go_down_to_properties() {
    let project = with_package(BOTH[0]);
    assert_eq!(
        project.show(PACKAGE)["children"][6],
        "ПакетXDTO.Заказы.ObjectType.Order"
    );
    let line = &project.show(&format!("{PACKAGE}.ObjectType.Order"))["fields"][1];
    assert_eq!(
        line["properties"],
        json!({"LocalName": "order-line", "LowerBound": "0", "Open": "true", "UpperBound": "-1", "Properties": ["sum"]})
    );

    let changed = XSD.replace(
        r#"name="sum" type="tns:Money""#,
        r#"name="sum" type="xs:int""#,
    );
    let outcome = from_xsd(&project, false, &changed).unwrap();
    assert_eq!(changed_lines(&outcome).len(), 2);
    let change = json!(outcome.changes);
    assert_eq!(
        change[0]["name"],
        "ПакетXDTO.Заказы.ObjectType.Order.Property.order_line.Property.sum"
    );
    assert_eq!(
        change[0]["details"],
        json!([{"property": "Type", "before": "Money", "after": "xs:int"}])
    );
}

#[test]
fn types_are_edited_in_order_and_a_foreign_one_is_imported() {
    for format in BOTH {
        let project = with_package(format);
        project.edit("add XDTOPackage.Обмен Namespace=urn:exchange");
        let before = project.files();
        let outcome = project.edit(
            "add XDTOPackage.Обмен.ObjectType.Письмо; add XDTOPackage.Обмен.ObjectType.Письмо.Property.Заказ Type={urn:orders}Order; \
             add XDTOPackage.Обмен.ValueType.Вид Base=xs:string Enumeration=А",
        );
        assert_eq!(
            changed_lines(&outcome)[2..9],
            [
                r#"+<import namespace="urn:orders"/>"#,
                r#"+<valueType name="Вид" base="xs:string">"#,
                r#"+<enumeration xsi:type="xs:string">А</enumeration>"#,
                "+</valueType>",
                r#"+<objectType name="Письмо">"#,
                r#"+<property xmlns:d3p1="urn:orders" name="Заказ" type="d3p1:Order"/>"#,
                "+</objectType>",
            ]
        );
        project.refuses(
            &format!("remove {PACKAGE}.Property.order; remove {PACKAGE}.ObjectType.Order"),
            "Письмо of ПакетXDTO.Обмен",
        );
        project.refuses(&format!("remove {PACKAGE}"), "which no package has");
        project.refuses(
            "add XDTOPackage.Обмен.Property.А Type={urn:absent}Б",
            "which no package has",
        );
        project.refuses(
            "add XDTOPackage.Обмен.Property.А Type=xs:int Fixed=true",
            "Default=",
        );
        project.refuses(
            &format!("set {PACKAGE}.ObjectType.Party Base=Order"),
            "extend itself",
        );
        project.refuses(
            &format!("add {PACKAGE}.ValueType.А Base=Order"),
            "other sort",
        );
        project.refuses(
            &format!("add {PACKAGE}.Property.А Type=Money Form=Attribute"),
            "holds an object",
        );
        project.refuses(
            &format!("add {PACKAGE}.Property.А LowerBound=5 UpperBound=2"),
            "lower bound",
        );
        project.refuses(
            "add XDTOPackage.Второй Namespace=urn:orders",
            "share its namespace",
        );
        project.undo().unwrap();
        assert_same(&before, &project.files());
    }
}

#[test]
fn what_a_package_cannot_say_is_reported() {
    let inside = |content: &str| {
        format!(
            r#"<schema xmlns="http://www.w3.org/2001/XMLSchema" xmlns:t="u" targetNamespace="u">{content}</schema>"#
        )
    };
    for (content, words) in [
        (
            r#"<include schemaLocation="more.xsd"/>"#,
            "more.xsd is not read",
        ),
        (
            r#"<complexType name="A"><sequence><choice><element name="a"/></choice></sequence></complexType>"#,
            "A: a nested or repeated choice",
        ),
        (
            r#"<element name="a"><key name="k"/></element>"#,
            "no xs:key",
        ),
        (
            r#"<group name="G"><sequence><group ref="t:G"/></sequence></group><complexType name="A"><group ref="t:G"/></complexType>"#,
            "holds itself",
        ),
    ] {
        let lost = xsd::import(&inside(content))
            .map(|imported| imported.lost)
            .unwrap();
        assert!(lost[0].contains(words), "{lost:?}");
    }
    let twins = inside(
        r#"<complexType name="A"><sequence><element name="id"/></sequence><attribute name="id"/></complexType>"#,
    );
    let element = xsd::import(&twins).unwrap().package.parts[0].parts[1].clone();
    assert_eq!(
        (&*element.name, element.attribute("localName")),
        ("id2", Some("id"))
    );
    assert!(xsd::import("<html/>").is_err_and(|failure| failure.message.contains("xs:schema")));
}
