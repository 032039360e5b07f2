<?xml version="1.0" encoding="UTF-8"?>
<Form xmlns="http://v8.1c.ru/8.3/xcf/logform" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.20">
<AutoCommandBar name="ФормаКоманднаяПанель" id="-1"/>
<ChildItems>
<InputField name="Имя" id="1"><DataPath>Имя</DataPath></InputField>
<InputField name="Сумма" id="2"><DataPath>Сумма</DataPath></InputField>
<InputField name="Срок" id="3"><DataPath>Срок</DataPath><Title><v8:item><v8:lang>ru</v8:lang><v8:content>Действует до</v8:content></v8:item></Title></InputField>
<InputField name="Время" id="4"><DataPath>Время</DataPath></InputField>
<CheckBoxField name="Флаг" id="5"><DataPath>Флаг</DataPath></CheckBoxField>
<InputField name="Ответ" id="6"><DataPath>Ответ</DataPath></InputField>
<RadioButtonField name="Режим" id="7"><DataPath>Режим</DataPath><ChoiceList>
<xr:Item><xr:Value xsi:type="FormChoiceListDesTimeValue"><Presentation><v8:item><v8:lang>ru</v8:lang><v8:content>Быстро</v8:content></v8:item></Presentation><Value xsi:type="xs:decimal">0</Value></xr:Value></xr:Item>
<xr:Item><xr:Value xsi:type="FormChoiceListDesTimeValue"><Presentation><v8:item><v8:lang>ru</v8:lang><v8:content>Обычно</v8:content></v8:item></Presentation><Value xsi:type="xs:decimal">1</Value></xr:Value></xr:Item>
<xr:Item><xr:Value xsi:type="FormChoiceListDesTimeValue"><Presentation><v8:item><v8:lang>ru</v8:lang><v8:content>Медленно</v8:content></v8:item></Presentation><Value xsi:type="xs:decimal">2</Value></xr:Value></xr:Item></ChoiceList></RadioButtonField>
<InputField name="Уровень" id="8"><DataPath>Уровень</DataPath><ListChoiceMode>true</ListChoiceMode><ChoiceList>
<xr:Item><xr:Value xsi:type="FormChoiceListDesTimeValue"><Presentation><v8:item><v8:lang>ru</v8:lang><v8:content>Низкий</v8:content></v8:item></Presentation><Value xsi:type="xs:decimal">0</Value></xr:Value></xr:Item>
<xr:Item><xr:Value xsi:type="FormChoiceListDesTimeValue"><Presentation><v8:item><v8:lang>ru</v8:lang><v8:content>Высокий</v8:content></v8:item></Presentation><Value xsi:type="xs:decimal">1</Value></xr:Value></xr:Item></ChoiceList></InputField>
<InputField name="Пароль" id="9"><DataPath>Пароль</DataPath><PasswordMode>true</PasswordMode></InputField>
<InputField name="Заметка" id="10"><DataPath>Заметка</DataPath><MultiLine>true</MultiLine></InputField>
<InputField name="Товар" id="11"><DataPath>Товар</DataPath></InputField>
<InputField name="ТоварИзФормы" id="12"><DataPath>ТоварИзФормы</DataPath><TextEdit>false</TextEdit></InputField>
<InputField name="Склад" id="13"><DataPath>Склад</DataPath></InputField>
<InputField name="Основание" id="14"><DataPath>Основание</DataPath></InputField>
<InputField name="Скрытое" id="15"><DataPath>Скрытое</DataPath><Visible>false</Visible></InputField>
<InputField name="Автор" id="16"><DataPath>Автор</DataPath><ReadOnly>true</ReadOnly></InputField>
<InputField name="СКодом" id="17"><DataPath>СКодом</DataPath><Events><Event name="OnChange">П</Event></Events></InputField>
<Table name="Строки" id="25"><DataPath>Строки</DataPath><AutoCommandBar name="СтрокиКоманднаяПанель" id="24"/>
<ChildItems>
<InputField name="СтрокиЦена" id="18"><DataPath>Строки.Цена</DataPath><Title><v8:item><v8:lang>ru</v8:lang><v8:content>Цена&#10;«опт»</v8:content></v8:item></Title><EditMode>Directly</EditMode></InputField>
<ColumnGroup name="СтрокиГруппа" id="21">
<ChildItems>
<InputField name="СтрокиОт" id="19"><DataPath>Строки.От</DataPath><Title><v8:item><v8:lang>ru</v8:lang><v8:content>Дата</v8:content></v8:item></Title></InputField>
<InputField name="СтрокиДо" id="20"><DataPath>Строки.До</DataPath><Title><v8:item><v8:lang>ru</v8:lang><v8:content>Дата</v8:content></v8:item></Title></InputField>
</ChildItems>
</ColumnGroup>
<CheckBoxField name="СтрокиГотово" id="22"><DataPath>Строки.Готово</DataPath></CheckBoxField>
<InputField name="СтрокиТовар" id="23"><DataPath>Строки.Товар</DataPath><TextEdit>false</TextEdit></InputField>
</ChildItems>
</Table>
<Pages name="Страницы" id="39">
<ChildItems>
<Page name="Первая" id="29">
<ChildItems>
<Table name="Теги" id="28"><DataPath>Теги</DataPath><AutoCommandBar name="ТегиКоманднаяПанель" id="27"/>
<ChildItems>
<InputField name="ТегиТег" id="26"><DataPath>Теги.Тег</DataPath></InputField>
</ChildItems>
</Table>
</ChildItems>
</Page>
<Page name="Вторая" id="34"><Title><v8:item><v8:lang>ru</v8:lang><v8:content>Ещё</v8:content></v8:item></Title>
<ChildItems>
<InputField name="Дальнее" id="30"><DataPath>Дальнее</DataPath></InputField>
<Table name="Коды" id="33"><DataPath>Коды</DataPath><AutoCommandBar name="КодыКоманднаяПанель" id="32"/>
<ChildItems>
<InputField name="КодыКод" id="31"><DataPath>Коды.Код</DataPath></InputField>
</ChildItems>
</Table>
</ChildItems>
</Page>
<Page name="Закрытая" id="38"><Enabled>false</Enabled>
<ChildItems>
<Table name="Архив" id="37"><DataPath>Архив</DataPath><AutoCommandBar name="АрхивКоманднаяПанель" id="36"/>
<ChildItems>
<InputField name="АрхивКод" id="35"><DataPath>Архив.Код</DataPath></InputField>
</ChildItems>
</Table>
</ChildItems>
</Page>
</ChildItems>
</Pages>
</ChildItems>
<Attributes>
<Attribute name="Имя" id="40"><Type><v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>5</v8:Length></v8:StringQualifiers></Type></Attribute>
<Attribute name="Сумма" id="41"><Type><v8:Type>xs:decimal</v8:Type><v8:NumberQualifiers><v8:Digits>7</v8:Digits><v8:FractionDigits>2</v8:FractionDigits><v8:AllowedSign>Nonnegative</v8:AllowedSign></v8:NumberQualifiers></Type></Attribute>
<Attribute name="Срок" id="42"><Type><v8:Type>xs:dateTime</v8:Type><v8:DateQualifiers><v8:DateFractions>Date</v8:DateFractions></v8:DateQualifiers></Type></Attribute>
<Attribute name="Время" id="43"><Type><v8:Type>xs:dateTime</v8:Type><v8:DateQualifiers><v8:DateFractions>Time</v8:DateFractions></v8:DateQualifiers></Type></Attribute>
<Attribute name="Флаг" id="44"><Type><v8:Type>xs:boolean</v8:Type></Type></Attribute>
<Attribute name="Ответ" id="45"><Type><v8:Type>xs:boolean</v8:Type></Type></Attribute>
<Attribute name="Режим" id="46"><Type><v8:Type>xs:decimal</v8:Type><v8:NumberQualifiers><v8:Digits>1</v8:Digits><v8:FractionDigits>0</v8:FractionDigits><v8:AllowedSign>Nonnegative</v8:AllowedSign></v8:NumberQualifiers></Type></Attribute>
<Attribute name="Уровень" id="47"><Type><v8:Type>xs:decimal</v8:Type><v8:NumberQualifiers><v8:Digits>1</v8:Digits><v8:FractionDigits>0</v8:FractionDigits><v8:AllowedSign>Nonnegative</v8:AllowedSign></v8:NumberQualifiers></Type></Attribute>
<Attribute name="Пароль" id="48"><Type><v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>0</v8:Length></v8:StringQualifiers></Type></Attribute>
<Attribute name="Заметка" id="49"><Type><v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>0</v8:Length></v8:StringQualifiers></Type></Attribute>
<Attribute name="Товар" id="50"><Type><v8:Type>cfg:CatalogRef.Номенклатура</v8:Type></Type></Attribute>
<Attribute name="ТоварИзФормы" id="51"><Type><v8:Type>cfg:CatalogRef.Номенклатура</v8:Type></Type></Attribute>
<Attribute name="Склад" id="52"><Type><v8:Type>cfg:CatalogRef.Склады</v8:Type></Type></Attribute>
<Attribute name="Основание" id="53"><Type><v8:Type>cfg:CatalogRef.Контрагенты</v8:Type><v8:Type>xs:string</v8:Type><v8:Type>xs:decimal</v8:Type><v8:NumberQualifiers><v8:Digits>5</v8:Digits><v8:FractionDigits>0</v8:FractionDigits><v8:AllowedSign>Nonnegative</v8:AllowedSign></v8:NumberQualifiers></Type></Attribute>
<Attribute name="Скрытое" id="54"><Type><v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>0</v8:Length></v8:StringQualifiers></Type></Attribute>
<Attribute name="Автор" id="55"><Type><v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>0</v8:Length></v8:StringQualifiers></Type></Attribute>
<Attribute name="СКодом" id="56"><Type><v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>0</v8:Length></v8:StringQualifiers></Type></Attribute>
<Attribute name="Дальнее" id="57"><Type><v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>0</v8:Length></v8:StringQualifiers></Type></Attribute>
<Attribute name="Строки" id="58"><Type><v8:Type>v8:ValueTable</v8:Type></Type><Columns>
<Column name="Цена" id="59"><Type><v8:Type>xs:decimal</v8:Type><v8:NumberQualifiers><v8:Digits>10</v8:Digits><v8:FractionDigits>2</v8:FractionDigits><v8:AllowedSign>Nonnegative</v8:AllowedSign></v8:NumberQualifiers></Type></Column>
<Column name="От" id="60"><Type><v8:Type>xs:dateTime</v8:Type><v8:DateQualifiers><v8:DateFractions>Date</v8:DateFractions></v8:DateQualifiers></Type></Column>
<Column name="До" id="61"><Type><v8:Type>xs:dateTime</v8:Type><v8:DateQualifiers><v8:DateFractions>Date</v8:DateFractions></v8:DateQualifiers></Type></Column>
<Column name="Готово" id="62"><Type><v8:Type>xs:boolean</v8:Type></Type></Column>
<Column name="Товар" id="63"><Type><v8:Type>cfg:CatalogRef.Номенклатура</v8:Type></Type></Column>
</Columns></Attribute>
<Attribute name="Теги" id="64"><Type><v8:Type>v8:ValueTable</v8:Type></Type><Columns>
<Column name="Тег" id="65"><Type><v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>0</v8:Length></v8:StringQualifiers></Type></Column>
</Columns></Attribute>
<Attribute name="Коды" id="66"><Type><v8:Type>v8:ValueTable</v8:Type></Type><Columns>
<Column name="Код" id="67"><Type><v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>0</v8:Length></v8:StringQualifiers></Type></Column>
</Columns></Attribute>
<Attribute name="Архив" id="68"><Type><v8:Type>v8:ValueTable</v8:Type></Type><Columns>
<Column name="Код" id="69"><Type><v8:Type>xs:string</v8:Type><v8:StringQualifiers><v8:Length>0</v8:Length></v8:StringQualifiers></Type></Column>
</Columns></Attribute>
</Attributes>
</Form>
