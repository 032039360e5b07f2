<?xml version="1.0" encoding="UTF-8"?>
<Form xmlns="http://v8.1c.ru/8.3/xcf/logform" xmlns:app="http://v8.1c.ru/8.2/managed-application/core" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:dcscor="http://v8.1c.ru/8.1/data-composition-system/core" xmlns:dcssch="http://v8.1c.ru/8.1/data-composition-system/schema" xmlns:dcsset="http://v8.1c.ru/8.1/data-composition-system/settings" xmlns:ent="http://v8.1c.ru/8.1/data/enterprise" xmlns:lf="http://v8.1c.ru/8.2/managed-application/logform" xmlns:style="http://v8.1c.ru/8.1/data/ui/style" xmlns:sys="http://v8.1c.ru/8.1/data/ui/fonts/system" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" xmlns:web="http://v8.1c.ru/8.1/data/ui/colors/web" xmlns:win="http://v8.1c.ru/8.1/data/ui/colors/windows" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.20">
	<UseForFoldersAndItems>Items</UseForFoldersAndItems>
	<AutoCommandBar name="ФормаКоманднаяПанель" id="-1"/>
	<ChildItems>
		<UsualGroup name="ГруппаШапка" id="1">
			<Title>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Шапка</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>Header</v8:content>
				</v8:item>
			</Title>
			<Group>Horizontal</Group>
			<Behavior>Usual</Behavior>
			<Representation>None</Representation>
			<ShowTitle>false</ShowTitle>
			<ExtendedTooltip name="ГруппаШапкаРасширеннаяПодсказка" id="2"/>
			<ChildItems>
				<InputField name="Код" id="3">
					<DataPath>Объект.Code</DataPath>
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="КодКонтекстноеМеню" id="4"/>
					<ExtendedTooltip name="КодРасширеннаяПодсказка" id="5"/>
				</InputField>
				<InputField name="Наименование" id="6">
					<DataPath>Объект.Description</DataPath>
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="НаименованиеКонтекстноеМеню" id="7"/>
					<ExtendedTooltip name="НаименованиеРасширеннаяПодсказка" id="8"/>
				</InputField>
				<InputField name="Родитель" id="9">
					<DataPath>Объект.Parent</DataPath>
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="РодительКонтекстноеМеню" id="10"/>
					<ExtendedTooltip name="РодительРасширеннаяПодсказка" id="11"/>
				</InputField>
			</ChildItems>
		</UsualGroup>
		<InputField name="Артикул" id="12">
			<DataPath>Объект.Артикул</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="АртикулКонтекстноеМеню" id="13"/>
			<ExtendedTooltip name="АртикулРасширеннаяПодсказка" id="14"/>
		</InputField>
		<InputField name="ВидНоменклатуры" id="15">
			<DataPath>Объект.ВидНоменклатуры</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ВидНоменклатурыКонтекстноеМеню" id="16"/>
			<ExtendedTooltip name="ВидНоменклатурыРасширеннаяПодсказка" id="17"/>
		</InputField>
		<InputField name="ЕдиницаИзмерения" id="18">
			<DataPath>Объект.ЕдиницаИзмерения</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ЕдиницаИзмеренияКонтекстноеМеню" id="19"/>
			<ExtendedTooltip name="ЕдиницаИзмеренияРасширеннаяПодсказка" id="20"/>
		</InputField>
		<InputField name="СтавкаНДС" id="21">
			<DataPath>Объект.СтавкаНДС</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="СтавкаНДСКонтекстноеМеню" id="22"/>
			<ExtendedTooltip name="СтавкаНДСРасширеннаяПодсказка" id="23"/>
		</InputField>
	</ChildItems>
	<Attributes>
		<Attribute name="Объект" id="1">
			<Type>
				<v8:Type>cfg:CatalogObject.Номенклатура</v8:Type>
			</Type>
			<MainAttribute>true</MainAttribute>
			<SavedData>true</SavedData>
		</Attribute>
	</Attributes>
</Form>