<?xml version="1.0" encoding="UTF-8"?>
<Form xmlns="http://v8.1c.ru/8.3/xcf/logform" xmlns:app="http://v8.1c.ru/8.2/managed-application/core" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:dcscor="http://v8.1c.ru/8.1/data-composition-system/core" xmlns:dcssch="http://v8.1c.ru/8.1/data-composition-system/schema" xmlns:dcsset="http://v8.1c.ru/8.1/data-composition-system/settings" xmlns:ent="http://v8.1c.ru/8.1/data/enterprise" xmlns:lf="http://v8.1c.ru/8.2/managed-application/logform" xmlns:style="http://v8.1c.ru/8.1/data/ui/style" xmlns:sys="http://v8.1c.ru/8.1/data/ui/fonts/system" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" xmlns:web="http://v8.1c.ru/8.1/data/ui/colors/web" xmlns:win="http://v8.1c.ru/8.1/data/ui/colors/windows" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.20">
	<AutoCommandBar name="ФормаКоманднаяПанель" id="-1">
		<ChildItems>
			<Button name="ФормаЗагрузить" id="26">
				<Type>CommandBarButton</Type>
				<CommandName>Form.Command.Загрузить</CommandName>
				<ExtendedTooltip name="ФормаЗагрузитьРасширеннаяПодсказка" id="27"/>
			</Button>
		</ChildItems>
	</AutoCommandBar>
	<ChildItems>
		<InputField name="ПутьКФайлу" id="1">
			<DataPath>ПутьКФайлу</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ПутьКФайлуКонтекстноеМеню" id="2"/>
			<ExtendedTooltip name="ПутьКФайлуРасширеннаяПодсказка" id="3"/>
			<Events>
				<Event name="OnChange">ПутьКФайлуПриИзменении</Event>
			</Events>
		</InputField>
		<Table name="Цены" id="4">
			<Representation>List</Representation>
			<DataPath>Цены</DataPath>
			<RowFilter xsi:nil="true"/>
			<ContextMenu name="ЦеныКонтекстноеМеню" id="5"/>
			<AutoCommandBar name="ЦеныКоманднаяПанель" id="6"/>
			<ExtendedTooltip name="ЦеныРасширеннаяПодсказка" id="7"/>
			<SearchStringAddition name="ЦеныСтрокаПоиска" id="8">
				<AdditionSource>
					<Item>Цены</Item>
					<Type>SearchStringRepresentation</Type>
				</AdditionSource>
				<ContextMenu name="ЦеныСтрокаПоискаКонтекстноеМеню" id="9"/>
				<ExtendedTooltip name="ЦеныСтрокаПоискаРасширеннаяПодсказка" id="10"/>
			</SearchStringAddition>
			<ViewStatusAddition name="ЦеныСостояниеПросмотра" id="11">
				<AdditionSource>
					<Item>Цены</Item>
					<Type>ViewStatusRepresentation</Type>
				</AdditionSource>
				<ContextMenu name="ЦеныСостояниеПросмотраКонтекстноеМеню" id="12"/>
				<ExtendedTooltip name="ЦеныСостояниеПросмотраРасширеннаяПодсказка" id="13"/>
			</ViewStatusAddition>
			<SearchControlAddition name="ЦеныУправлениеПоиском" id="14">
				<AdditionSource>
					<Item>Цены</Item>
					<Type>SearchControl</Type>
				</AdditionSource>
				<ContextMenu name="ЦеныУправлениеПоискомКонтекстноеМеню" id="15"/>
				<ExtendedTooltip name="ЦеныУправлениеПоискомРасширеннаяПодсказка" id="16"/>
			</SearchControlAddition>
			<ChildItems>
				<InputField name="ЦеныНоменклатура" id="17">
					<DataPath>Цены.Номенклатура</DataPath>
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="ЦеныНоменклатураКонтекстноеМеню" id="18"/>
					<ExtendedTooltip name="ЦеныНоменклатураРасширеннаяПодсказка" id="19"/>
				</InputField>
				<InputField name="ЦеныЦена" id="20">
					<DataPath>Цены.Цена</DataPath>
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="ЦеныЦенаКонтекстноеМеню" id="21"/>
					<ExtendedTooltip name="ЦеныЦенаРасширеннаяПодсказка" id="22"/>
				</InputField>
			</ChildItems>
		</Table>
		<LabelField name="ТекущийАртикул" id="23">
			<DataPath>Items.Цены.CurrentData.Номенклатура.Артикул</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ТекущийАртикулКонтекстноеМеню" id="24"/>
			<ExtendedTooltip name="ТекущийАртикулРасширеннаяПодсказка" id="25"/>
		</LabelField>
	</ChildItems>
	<Attributes>
		<Attribute name="Объект" id="1">
			<Type>
				<v8:Type>cfg:DataProcessorObject.ЗагрузкаЦен</v8:Type>
			</Type>
			<MainAttribute>true</MainAttribute>
		</Attribute>
		<Attribute name="ПутьКФайлу" id="2">
			<Title>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Файл</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>File</v8:content>
				</v8:item>
			</Title>
			<Type>
				<v8:Type>xs:string</v8:Type>
				<v8:StringQualifiers>
					<v8:Length>0</v8:Length>
					<v8:AllowedLength>Variable</v8:AllowedLength>
				</v8:StringQualifiers>
			</Type>
		</Attribute>
		<Attribute name="Цены" id="3">
			<Title>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Цены</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>Prices</v8:content>
				</v8:item>
			</Title>
			<Type>
				<v8:Type>v8:ValueTable</v8:Type>
			</Type>
			<Columns>
				<Column name="Номенклатура" id="1">
					<Title>
						<v8:item>
							<v8:lang>ru</v8:lang>
							<v8:content>Товар</v8:content>
						</v8:item>
						<v8:item>
							<v8:lang>en</v8:lang>
							<v8:content>Product</v8:content>
						</v8:item>
					</Title>
					<Type>
						<v8:Type>cfg:CatalogRef.Номенклатура</v8:Type>
					</Type>
				</Column>
				<Column name="Цена" id="2">
					<Title>
						<v8:item>
							<v8:lang>ru</v8:lang>
							<v8:content>Новая цена</v8:content>
						</v8:item>
						<v8:item>
							<v8:lang>en</v8:lang>
							<v8:content>New price</v8:content>
						</v8:item>
					</Title>
					<Type>
						<v8:TypeSet>cfg:DefinedType.ДенежнаяСумма</v8:TypeSet>
					</Type>
				</Column>
			</Columns>
		</Attribute>
	</Attributes>
	<Commands>
		<Command name="Загрузить" id="1">
			<Title>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Загрузить</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>Import</v8:content>
				</v8:item>
			</Title>
			<ToolTip>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Загрузить</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>Import</v8:content>
				</v8:item>
			</ToolTip>
			<Action>Загрузить</Action>
		</Command>
	</Commands>
</Form>