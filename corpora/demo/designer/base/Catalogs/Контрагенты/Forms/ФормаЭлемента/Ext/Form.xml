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
			</ChildItems>
		</UsualGroup>
		<InputField name="ИНН" id="9">
			<DataPath>Объект.ИНН</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ИННКонтекстноеМеню" id="10"/>
			<ExtendedTooltip name="ИННРасширеннаяПодсказка" id="11"/>
		</InputField>
		<CheckBoxField name="Поставщик" id="12">
			<DataPath>Объект.Поставщик</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<CheckBoxType>Auto</CheckBoxType>
			<ContextMenu name="ПоставщикКонтекстноеМеню" id="13"/>
			<ExtendedTooltip name="ПоставщикРасширеннаяПодсказка" id="14"/>
		</CheckBoxField>
		<Pages name="Страницы" id="15">
			<Title>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Страницы</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>Pages</v8:content>
				</v8:item>
			</Title>
			<PagesRepresentation>TabsOnTop</PagesRepresentation>
			<ExtendedTooltip name="СтраницыРасширеннаяПодсказка" id="16"/>
			<ChildItems>
				<Page name="СтраницаКонтактныеЛица" id="17">
					<Title>
						<v8:item>
							<v8:lang>ru</v8:lang>
							<v8:content>Контактные лица</v8:content>
						</v8:item>
						<v8:item>
							<v8:lang>en</v8:lang>
							<v8:content>Contacts</v8:content>
						</v8:item>
					</Title>
					<ExtendedTooltip name="СтраницаКонтактныеЛицаРасширеннаяПодсказка" id="18"/>
					<ChildItems>
						<Table name="КонтактныеЛица" id="19">
							<Representation>List</Representation>
							<DataPath>Объект.КонтактныеЛица</DataPath>
							<RowFilter xsi:nil="true"/>
							<ContextMenu name="КонтактныеЛицаКонтекстноеМеню" id="20"/>
							<AutoCommandBar name="КонтактныеЛицаКоманднаяПанель" id="21"/>
							<ExtendedTooltip name="КонтактныеЛицаРасширеннаяПодсказка" id="22"/>
							<SearchStringAddition name="КонтактныеЛицаСтрокаПоиска" id="23">
								<AdditionSource>
									<Item>КонтактныеЛица</Item>
									<Type>SearchStringRepresentation</Type>
								</AdditionSource>
								<ContextMenu name="КонтактныеЛицаСтрокаПоискаКонтекстноеМеню" id="24"/>
								<ExtendedTooltip name="КонтактныеЛицаСтрокаПоискаРасширеннаяПодсказка" id="25"/>
							</SearchStringAddition>
							<ViewStatusAddition name="КонтактныеЛицаСостояниеПросмотра" id="26">
								<AdditionSource>
									<Item>КонтактныеЛица</Item>
									<Type>ViewStatusRepresentation</Type>
								</AdditionSource>
								<ContextMenu name="КонтактныеЛицаСостояниеПросмотраКонтекстноеМеню" id="27"/>
								<ExtendedTooltip name="КонтактныеЛицаСостояниеПросмотраРасширеннаяПодсказка" id="28"/>
							</ViewStatusAddition>
							<SearchControlAddition name="КонтактныеЛицаУправлениеПоиском" id="29">
								<AdditionSource>
									<Item>КонтактныеЛица</Item>
									<Type>SearchControl</Type>
								</AdditionSource>
								<ContextMenu name="КонтактныеЛицаУправлениеПоискомКонтекстноеМеню" id="30"/>
								<ExtendedTooltip name="КонтактныеЛицаУправлениеПоискомРасширеннаяПодсказка" id="31"/>
							</SearchControlAddition>
							<ChildItems>
								<LabelField name="КонтактныеЛицаНомерСтроки" id="32">
									<DataPath>Объект.КонтактныеЛица.LineNumber</DataPath>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="КонтактныеЛицаНомерСтрокиКонтекстноеМеню" id="33"/>
									<ExtendedTooltip name="КонтактныеЛицаНомерСтрокиРасширеннаяПодсказка" id="34"/>
								</LabelField>
								<InputField name="КонтактныеЛицаИмя" id="35">
									<DataPath>Объект.КонтактныеЛица.Имя</DataPath>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="КонтактныеЛицаИмяКонтекстноеМеню" id="36"/>
									<ExtendedTooltip name="КонтактныеЛицаИмяРасширеннаяПодсказка" id="37"/>
								</InputField>
								<InputField name="КонтактныеЛицаТелефон" id="38">
									<DataPath>Объект.КонтактныеЛица.Телефон</DataPath>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="КонтактныеЛицаТелефонКонтекстноеМеню" id="39"/>
									<ExtendedTooltip name="КонтактныеЛицаТелефонРасширеннаяПодсказка" id="40"/>
								</InputField>
							</ChildItems>
						</Table>
					</ChildItems>
				</Page>
			</ChildItems>
		</Pages>
	</ChildItems>
	<Attributes>
		<Attribute name="Объект" id="1">
			<Type>
				<v8:Type>cfg:CatalogObject.Контрагенты</v8:Type>
			</Type>
			<MainAttribute>true</MainAttribute>
			<SavedData>true</SavedData>
		</Attribute>
	</Attributes>
</Form>