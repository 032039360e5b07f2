<?xml version="1.0" encoding="UTF-8"?>
<Form xmlns="http://v8.1c.ru/8.3/xcf/logform" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.20">
<AutoCommandBar name="ФормаКоманднаяПанель" id="-1"/>
<ChildItems>
<InputField name="Первое" id="1"><DataPath>Первое</DataPath></InputField>
<InputField name="Второе" id="2"><DataPath>Второе</DataPath></InputField>
<UsualGroup name="Подробности" id="3"><Behavior>Collapsible</Behavior><Collapsed>true</Collapsed></UsualGroup>
<LabelDecoration name="Ссылки" id="4"><Title formatted="true"><v8:item><v8:lang>ru</v8:lang><v8:content>&lt;link e1cib/list/Справочник.Склады&gt;Склады&lt;/&gt; и &lt;link своя&gt;справка&lt;/&gt;</v8:content></v8:item></Title></LabelDecoration>
<LabelDecoration name="Надпись" id="5"><Title><v8:item><v8:lang>ru</v8:lang><v8:content>Нажмите здесь</v8:content></v8:item></Title><Hyperlink>true</Hyperlink></LabelDecoration>
<HTMLDocumentField name="Страница" id="6"><DataPath>Страница</DataPath></HTMLDocumentField>
<Button name="Готово" id="7"><DefaultButton>true</DefaultButton><CommandName>Form.StandardCommand.Close</CommandName></Button>
</ChildItems>
<Attributes>
<Attribute name="Первое" id="8"><Type><v8:Type>xs:string</v8:Type></Type></Attribute>
<Attribute name="Второе" id="9"><Type><v8:Type>xs:string</v8:Type></Type></Attribute>
<Attribute name="Страница" id="10"><Type><v8:Type>xs:string</v8:Type></Type></Attribute>
</Attributes>
</Form>
