<?xml version="1.0" encoding="UTF-8"?>
<Form xmlns="http://v8.1c.ru/8.3/xcf/logform" xmlns:app="http://v8.1c.ru/8.2/managed-application/core" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:dcscor="http://v8.1c.ru/8.1/data-composition-system/core" xmlns:dcssch="http://v8.1c.ru/8.1/data-composition-system/schema" xmlns:dcsset="http://v8.1c.ru/8.1/data-composition-system/settings" xmlns:ent="http://v8.1c.ru/8.1/data/enterprise" xmlns:lf="http://v8.1c.ru/8.2/managed-application/logform" xmlns:style="http://v8.1c.ru/8.1/data/ui/style" xmlns:sys="http://v8.1c.ru/8.1/data/ui/fonts/system" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" xmlns:web="http://v8.1c.ru/8.1/data/ui/colors/web" xmlns:win="http://v8.1c.ru/8.1/data/ui/colors/windows" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.20">
	<AutoCommandBar name="ФормаКоманднаяПанель" id="-1">
		<ChildItems>
			<Button name="ФормаЗаполнитьЦены" id="1">
				<Type>CommandBarButton</Type>
				<CommandName>Form.Command.ЗаполнитьЦены</CommandName>
				<ExtendedTooltip name="ФормаЗаполнитьЦеныРасширеннаяПодсказка" id="2"/>
			</Button>
		</ChildItems>
	</AutoCommandBar>
	<Events>
		<Event name="OnCreateAtServer">ПриСозданииНаСервере</Event>
	</Events>
	<ChildItems>
		<UsualGroup name="ГруппаШапка" id="3">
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
			<ExtendedTooltip name="ГруппаШапкаРасширеннаяПодсказка" id="4"/>
			<ChildItems>
				<InputField name="Номер" id="5">
					<DataPath>Объект.Number</DataPath>
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="НомерКонтекстноеМеню" id="6"/>
					<ExtendedTooltip name="НомерРасширеннаяПодсказка" id="7"/>
				</InputField>
				<InputField name="Дата" id="8">
					<DataPath>Объект.Date</DataPath>
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="ДатаКонтекстноеМеню" id="9"/>
					<ExtendedTooltip name="ДатаРасширеннаяПодсказка" id="10"/>
				</InputField>
			</ChildItems>
		</UsualGroup>
		<InputField name="Контрагент" id="11">
			<DataPath>Объект.Контрагент</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="КонтрагентКонтекстноеМеню" id="12"/>
			<ExtendedTooltip name="КонтрагентРасширеннаяПодсказка" id="13"/>
		</InputField>
		<InputField name="Договор" id="14">
			<DataPath>Объект.Договор</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ДоговорКонтекстноеМеню" id="15"/>
			<ExtendedTooltip name="ДоговорРасширеннаяПодсказка" id="16"/>
		</InputField>
		<InputField name="Склад" id="17">
			<DataPath>Объект.Склад</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="СкладКонтекстноеМеню" id="18"/>
			<ExtendedTooltip name="СкладРасширеннаяПодсказка" id="19"/>
		</InputField>
		<InputField name="Плательщик" id="20">
			<DataPath>Объект.Плательщик</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ПлательщикКонтекстноеМеню" id="21"/>
			<ExtendedTooltip name="ПлательщикРасширеннаяПодсказка" id="22"/>
		</InputField>
		<Pages name="Страницы" id="23">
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
			<ExtendedTooltip name="СтраницыРасширеннаяПодсказка" id="24"/>
			<ChildItems>
				<Page name="СтраницаТовары" id="25">
					<Title>
						<v8:item>
							<v8:lang>ru</v8:lang>
							<v8:content>Товары</v8:content>
						</v8:item>
						<v8:item>
							<v8:lang>en</v8:lang>
							<v8:content>Goods</v8:content>
						</v8:item>
					</Title>
					<ExtendedTooltip name="СтраницаТоварыРасширеннаяПодсказка" id="26"/>
					<ChildItems>
						<Table name="Товары" id="27">
							<Representation>List</Representation>
							<DataPath>Объект.Товары</DataPath>
							<ContextMenu name="ТоварыКонтекстноеМеню" id="28"/>
							<AutoCommandBar name="ТоварыКоманднаяПанель" id="29"/>
							<ExtendedTooltip name="ТоварыРасширеннаяПодсказка" id="30"/>
							<SearchStringAddition name="ТоварыСтрокаПоиска" id="31">
								<AdditionSource>
									<Item>Товары</Item>
									<Type>SearchStringRepresentation</Type>
								</AdditionSource>
								<ContextMenu name="ТоварыСтрокаПоискаКонтекстноеМеню" id="32"/>
								<ExtendedTooltip name="ТоварыСтрокаПоискаРасширеннаяПодсказка" id="33"/>
							</SearchStringAddition>
							<ViewStatusAddition name="ТоварыСостояниеПросмотра" id="34">
								<AdditionSource>
									<Item>Товары</Item>
									<Type>ViewStatusRepresentation</Type>
								</AdditionSource>
								<ContextMenu name="ТоварыСостояниеПросмотраКонтекстноеМеню" id="35"/>
								<ExtendedTooltip name="ТоварыСостояниеПросмотраРасширеннаяПодсказка" id="36"/>
							</ViewStatusAddition>
							<SearchControlAddition name="ТоварыУправлениеПоиском" id="37">
								<AdditionSource>
									<Item>Товары</Item>
									<Type>SearchControl</Type>
								</AdditionSource>
								<ContextMenu name="ТоварыУправлениеПоискомКонтекстноеМеню" id="38"/>
								<ExtendedTooltip name="ТоварыУправлениеПоискомРасширеннаяПодсказка" id="39"/>
							</SearchControlAddition>
							<ChildItems>
								<LabelField name="ТоварыНомерСтроки" id="40">
									<DataPath>Объект.Товары.LineNumber</DataPath>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыНомерСтрокиКонтекстноеМеню" id="41"/>
									<ExtendedTooltip name="ТоварыНомерСтрокиРасширеннаяПодсказка" id="42"/>
								</LabelField>
								<InputField name="ТоварыНоменклатура" id="43">
									<DataPath>Объект.Товары.Номенклатура</DataPath>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыНоменклатураКонтекстноеМеню" id="44"/>
									<ExtendedTooltip name="ТоварыНоменклатураРасширеннаяПодсказка" id="45"/>
								</InputField>
								<InputField name="ТоварыАртикул" id="46">
									<DataPath>Объект.Товары.Номенклатура.Артикул</DataPath>
									<ReadOnly>true</ReadOnly>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыАртикулКонтекстноеМеню" id="47"/>
									<ExtendedTooltip name="ТоварыАртикулРасширеннаяПодсказка" id="48"/>
								</InputField>
								<InputField name="ТоварыКоличество" id="49">
									<DataPath>Объект.Товары.Количество</DataPath>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыКоличествоКонтекстноеМеню" id="50"/>
									<ExtendedTooltip name="ТоварыКоличествоРасширеннаяПодсказка" id="51"/>
									<Events>
										<Event name="OnChange">ТоварыКоличествоПриИзменении</Event>
									</Events>
								</InputField>
								<InputField name="ТоварыЦена" id="52">
									<DataPath>Объект.Товары.Цена</DataPath>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыЦенаКонтекстноеМеню" id="53"/>
									<ExtendedTooltip name="ТоварыЦенаРасширеннаяПодсказка" id="54"/>
								</InputField>
								<InputField name="ТоварыСумма" id="55">
									<DataPath>Объект.Товары.Сумма</DataPath>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыСуммаКонтекстноеМеню" id="56"/>
									<ExtendedTooltip name="ТоварыСуммаРасширеннаяПодсказка" id="57"/>
								</InputField>
								<InputField name="ТоварыОстаток" id="58">
									<DataPath>Объект.Товары.Остаток</DataPath>
									<ReadOnly>true</ReadOnly>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыОстатокКонтекстноеМеню" id="59"/>
									<ExtendedTooltip name="ТоварыОстатокРасширеннаяПодсказка" id="60"/>
								</InputField>
							</ChildItems>
						</Table>
					</ChildItems>
				</Page>
			</ChildItems>
		</Pages>
		<InputField name="Всего" id="61">
			<DataPath>Объект.Товары.TotalСумма</DataPath>
			<ReadOnly>true</ReadOnly>
			<Title>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Всего</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>Total</v8:content>
				</v8:item>
			</Title>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ВсегоКонтекстноеМеню" id="62"/>
			<ExtendedTooltip name="ВсегоРасширеннаяПодсказка" id="63"/>
		</InputField>
		<InputField name="Комментарий" id="64">
			<DataPath>Объект.Комментарий</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="КомментарийКонтекстноеМеню" id="65"/>
			<ExtendedTooltip name="КомментарийРасширеннаяПодсказка" id="66"/>
		</InputField>
		<LabelDecoration name="НадписьДолг" id="67">
			<Visible>false</Visible>
			<Title>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>У покупателя есть долг</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>The customer is in debt</v8:content>
				</v8:item>
			</Title>
			<ContextMenu name="НадписьДолгКонтекстноеМеню" id="68"/>
			<ExtendedTooltip name="НадписьДолгРасширеннаяПодсказка" id="69"/>
		</LabelDecoration>
	</ChildItems>
	<Attributes>
		<Attribute name="Объект" id="1">
			<Type>
				<v8:Type>cfg:DocumentObject.РеализацияТоваров</v8:Type>
			</Type>
			<MainAttribute>true</MainAttribute>
			<SavedData>true</SavedData>
			<Columns>
				<AdditionalColumns table="Объект.Товары">
					<Column name="Остаток" id="1">
						<Title>
							<v8:item>
								<v8:lang>ru</v8:lang>
								<v8:content>На складе</v8:content>
							</v8:item>
							<v8:item>
								<v8:lang>en</v8:lang>
								<v8:content>In stock</v8:content>
							</v8:item>
						</Title>
						<Type>
							<v8:Type>xs:decimal</v8:Type>
							<v8:NumberQualifiers>
								<v8:Digits>15</v8:Digits>
								<v8:FractionDigits>3</v8:FractionDigits>
								<v8:AllowedSign>Any</v8:AllowedSign>
							</v8:NumberQualifiers>
						</Type>
					</Column>
				</AdditionalColumns>
			</Columns>
		</Attribute>
	</Attributes>
	<Commands>
		<Command name="ЗаполнитьЦены" id="1">
			<Title>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Заполнить цены</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>Fill in prices</v8:content>
				</v8:item>
			</Title>
			<ToolTip>
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>Заполнить цены</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>Fill in prices</v8:content>
				</v8:item>
			</ToolTip>
			<Action>ЗаполнитьЦены</Action>
		</Command>
	</Commands>
</Form>