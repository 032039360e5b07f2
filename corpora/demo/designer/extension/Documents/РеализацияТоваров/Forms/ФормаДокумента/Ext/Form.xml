<?xml version="1.0" encoding="UTF-8"?>
<Form xmlns="http://v8.1c.ru/8.3/xcf/logform" xmlns:app="http://v8.1c.ru/8.2/managed-application/core" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:dcscor="http://v8.1c.ru/8.1/data-composition-system/core" xmlns:dcssch="http://v8.1c.ru/8.1/data-composition-system/schema" xmlns:dcsset="http://v8.1c.ru/8.1/data-composition-system/settings" xmlns:ent="http://v8.1c.ru/8.1/data/enterprise" xmlns:lf="http://v8.1c.ru/8.2/managed-application/logform" xmlns:style="http://v8.1c.ru/8.1/data/ui/style" xmlns:sys="http://v8.1c.ru/8.1/data/ui/fonts/system" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" xmlns:web="http://v8.1c.ru/8.1/data/ui/colors/web" xmlns:win="http://v8.1c.ru/8.1/data/ui/colors/windows" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.20">
	<AutoTime>CurrentOrLast</AutoTime>
	<UsePostingMode>Auto</UsePostingMode>
	<RepostOnWrite>true</RepostOnWrite>
	<AutoCommandBar name="ФормаКоманднаяПанель" id="-1">
		<ChildItems>
			<Button name="ФормаЗаполнитьЦены" id="71">
				<Type>CommandBarButton</Type>
				<CommandName>0</CommandName>
				<ExtendedTooltip name="ФормаЗаполнитьЦеныРасширеннаяПодсказка" id="72"/>
			</Button>
		</ChildItems>
	</AutoCommandBar>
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
				<InputField name="Номер" id="3">
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="НомерКонтекстноеМеню" id="4"/>
					<ExtendedTooltip name="НомерРасширеннаяПодсказка" id="5"/>
				</InputField>
				<InputField name="Дата" id="6">
					<EditMode>EnterOnInput</EditMode>
					<ContextMenu name="ДатаКонтекстноеМеню" id="7"/>
					<ExtendedTooltip name="ДатаРасширеннаяПодсказка" id="8"/>
				</InputField>
			</ChildItems>
		</UsualGroup>
		<InputField name="Контрагент" id="9">
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="КонтрагентКонтекстноеМеню" id="10"/>
			<ExtendedTooltip name="КонтрагентРасширеннаяПодсказка" id="11"/>
		</InputField>
		<InputField name="Договор" id="12">
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ДоговорКонтекстноеМеню" id="13"/>
			<ExtendedTooltip name="ДоговорРасширеннаяПодсказка" id="14"/>
		</InputField>
		<InputField name="Склад" id="15">
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="СкладКонтекстноеМеню" id="16"/>
			<ExtendedTooltip name="СкладРасширеннаяПодсказка" id="17"/>
		</InputField>
		<InputField name="Плательщик" id="18">
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="ПлательщикКонтекстноеМеню" id="19"/>
			<ExtendedTooltip name="ПлательщикРасширеннаяПодсказка" id="20"/>
		</InputField>
		<Pages name="Страницы" id="21">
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
			<ExtendedTooltip name="СтраницыРасширеннаяПодсказка" id="22"/>
			<ChildItems>
				<Page name="СтраницаТовары" id="23">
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
					<ExtendedTooltip name="СтраницаТоварыРасширеннаяПодсказка" id="24"/>
					<ChildItems>
						<Table name="Товары" id="25">
							<Representation>List</Representation>
							<RowFilter xsi:nil="true"/>
							<ContextMenu name="ТоварыКонтекстноеМеню" id="26"/>
							<AutoCommandBar name="ТоварыКоманднаяПанель" id="27"/>
							<ExtendedTooltip name="ТоварыРасширеннаяПодсказка" id="28"/>
							<SearchStringAddition name="ТоварыСтрокаПоиска" id="29">
								<AdditionSource>
									<Item>Товары</Item>
									<Type>SearchStringRepresentation</Type>
								</AdditionSource>
								<ContextMenu name="ТоварыСтрокаПоискаКонтекстноеМеню" id="30"/>
								<ExtendedTooltip name="ТоварыСтрокаПоискаРасширеннаяПодсказка" id="31"/>
							</SearchStringAddition>
							<ViewStatusAddition name="ТоварыСостояниеПросмотра" id="32">
								<AdditionSource>
									<Item>Товары</Item>
									<Type>ViewStatusRepresentation</Type>
								</AdditionSource>
								<ContextMenu name="ТоварыСостояниеПросмотраКонтекстноеМеню" id="33"/>
								<ExtendedTooltip name="ТоварыСостояниеПросмотраРасширеннаяПодсказка" id="34"/>
							</ViewStatusAddition>
							<SearchControlAddition name="ТоварыУправлениеПоиском" id="35">
								<AdditionSource>
									<Item>Товары</Item>
									<Type>SearchControl</Type>
								</AdditionSource>
								<ContextMenu name="ТоварыУправлениеПоискомКонтекстноеМеню" id="36"/>
								<ExtendedTooltip name="ТоварыУправлениеПоискомРасширеннаяПодсказка" id="37"/>
							</SearchControlAddition>
							<ChildItems>
								<LabelField name="ТоварыНомерСтроки" id="38">
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыНомерСтрокиКонтекстноеМеню" id="39"/>
									<ExtendedTooltip name="ТоварыНомерСтрокиРасширеннаяПодсказка" id="40"/>
								</LabelField>
								<InputField name="ТоварыНоменклатура" id="41">
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыНоменклатураКонтекстноеМеню" id="42"/>
									<ExtendedTooltip name="ТоварыНоменклатураРасширеннаяПодсказка" id="43"/>
								</InputField>
								<InputField name="ТоварыАртикул" id="44">
									<ReadOnly>true</ReadOnly>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыАртикулКонтекстноеМеню" id="45"/>
									<ExtendedTooltip name="ТоварыАртикулРасширеннаяПодсказка" id="46"/>
								</InputField>
								<InputField name="ТоварыКоличество" id="47">
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыКоличествоКонтекстноеМеню" id="48"/>
									<ExtendedTooltip name="ТоварыКоличествоРасширеннаяПодсказка" id="49"/>
								</InputField>
								<InputField name="ТоварыЦена" id="50">
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыЦенаКонтекстноеМеню" id="51"/>
									<ExtendedTooltip name="ТоварыЦенаРасширеннаяПодсказка" id="52"/>
								</InputField>
								<InputField name="ТоварыСумма" id="53">
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыСуммаКонтекстноеМеню" id="54"/>
									<ExtendedTooltip name="ТоварыСуммаРасширеннаяПодсказка" id="55"/>
								</InputField>
								<InputField name="ТоварыОстаток" id="56">
									<ReadOnly>true</ReadOnly>
									<EditMode>EnterOnInput</EditMode>
									<ContextMenu name="ТоварыОстатокКонтекстноеМеню" id="57"/>
									<ExtendedTooltip name="ТоварыОстатокРасширеннаяПодсказка" id="58"/>
								</InputField>
							</ChildItems>
						</Table>
					</ChildItems>
				</Page>
			</ChildItems>
		</Pages>
		<InputField name="Всего" id="59">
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
			<ContextMenu name="ВсегоКонтекстноеМеню" id="60"/>
			<ExtendedTooltip name="ВсегоРасширеннаяПодсказка" id="61"/>
		</InputField>
		<InputField name="Комментарий" id="62">
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="КомментарийКонтекстноеМеню" id="63"/>
			<ExtendedTooltip name="КомментарийРасширеннаяПодсказка" id="64"/>
		</InputField>
		<LabelDecoration name="НадписьДолг" id="65">
			<Visible>false</Visible>
			<Title formatted="false">
				<v8:item>
					<v8:lang>ru</v8:lang>
					<v8:content>У покупателя есть долг</v8:content>
				</v8:item>
				<v8:item>
					<v8:lang>en</v8:lang>
					<v8:content>The customer is in debt</v8:content>
				</v8:item>
			</Title>
			<ContextMenu name="НадписьДолгКонтекстноеМеню" id="66"/>
			<ExtendedTooltip name="НадписьДолгРасширеннаяПодсказка" id="67"/>
		</LabelDecoration>
		<InputField name="Лояльность_Карта" id="68">
			<DataPath>Объект.Лояльность_Карта</DataPath>
			<EditMode>EnterOnInput</EditMode>
			<ContextMenu name="Лояльность_КартаКонтекстноеМеню" id="69"/>
			<ExtendedTooltip name="Лояльность_КартаРасширеннаяПодсказка" id="70"/>
			<Events>
				<Event name="OnChange" callType="After">Лояльность_КартаПриИзмененииПосле</Event>
			</Events>
		</InputField>
	</ChildItems>
	<Attributes>
		<Attribute name="Объект" id="1000001">
			<Type>
				<v8:Type>cfg:DocumentObject.РеализацияТоваров</v8:Type>
			</Type>
			<MainAttribute>true</MainAttribute>
			<SavedData>true</SavedData>
		</Attribute>
	</Attributes>
	<BaseForm version="2.20">
		<AutoCommandBar name="ФормаКоманднаяПанель" id="-1">
			<ChildItems>
				<Button name="ФормаЗаполнитьЦены" id="68">
					<Type>CommandBarButton</Type>
					<CommandName>0</CommandName>
					<ExtendedTooltip name="ФормаЗаполнитьЦеныРасширеннаяПодсказка" id="69"/>
				</Button>
			</ChildItems>
		</AutoCommandBar>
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
					<InputField name="Номер" id="3">
						<EditMode>EnterOnInput</EditMode>
						<ContextMenu name="НомерКонтекстноеМеню" id="4"/>
						<ExtendedTooltip name="НомерРасширеннаяПодсказка" id="5"/>
					</InputField>
					<InputField name="Дата" id="6">
						<EditMode>EnterOnInput</EditMode>
						<ContextMenu name="ДатаКонтекстноеМеню" id="7"/>
						<ExtendedTooltip name="ДатаРасширеннаяПодсказка" id="8"/>
					</InputField>
				</ChildItems>
			</UsualGroup>
			<InputField name="Контрагент" id="9">
				<EditMode>EnterOnInput</EditMode>
				<ContextMenu name="КонтрагентКонтекстноеМеню" id="10"/>
				<ExtendedTooltip name="КонтрагентРасширеннаяПодсказка" id="11"/>
			</InputField>
			<InputField name="Договор" id="12">
				<EditMode>EnterOnInput</EditMode>
				<ContextMenu name="ДоговорКонтекстноеМеню" id="13"/>
				<ExtendedTooltip name="ДоговорРасширеннаяПодсказка" id="14"/>
			</InputField>
			<InputField name="Склад" id="15">
				<EditMode>EnterOnInput</EditMode>
				<ContextMenu name="СкладКонтекстноеМеню" id="16"/>
				<ExtendedTooltip name="СкладРасширеннаяПодсказка" id="17"/>
			</InputField>
			<InputField name="Плательщик" id="18">
				<EditMode>EnterOnInput</EditMode>
				<ContextMenu name="ПлательщикКонтекстноеМеню" id="19"/>
				<ExtendedTooltip name="ПлательщикРасширеннаяПодсказка" id="20"/>
			</InputField>
			<Pages name="Страницы" id="21">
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
				<ExtendedTooltip name="СтраницыРасширеннаяПодсказка" id="22"/>
				<ChildItems>
					<Page name="СтраницаТовары" id="23">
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
						<ExtendedTooltip name="СтраницаТоварыРасширеннаяПодсказка" id="24"/>
						<ChildItems>
							<Table name="Товары" id="25">
								<Representation>List</Representation>
								<RowFilter xsi:nil="true"/>
								<ContextMenu name="ТоварыКонтекстноеМеню" id="26"/>
								<AutoCommandBar name="ТоварыКоманднаяПанель" id="27"/>
								<ExtendedTooltip name="ТоварыРасширеннаяПодсказка" id="28"/>
								<SearchStringAddition name="ТоварыСтрокаПоиска" id="29">
									<AdditionSource>
										<Item>Товары</Item>
										<Type>SearchStringRepresentation</Type>
									</AdditionSource>
									<ContextMenu name="ТоварыСтрокаПоискаКонтекстноеМеню" id="30"/>
									<ExtendedTooltip name="ТоварыСтрокаПоискаРасширеннаяПодсказка" id="31"/>
								</SearchStringAddition>
								<ViewStatusAddition name="ТоварыСостояниеПросмотра" id="32">
									<AdditionSource>
										<Item>Товары</Item>
										<Type>ViewStatusRepresentation</Type>
									</AdditionSource>
									<ContextMenu name="ТоварыСостояниеПросмотраКонтекстноеМеню" id="33"/>
									<ExtendedTooltip name="ТоварыСостояниеПросмотраРасширеннаяПодсказка" id="34"/>
								</ViewStatusAddition>
								<SearchControlAddition name="ТоварыУправлениеПоиском" id="35">
									<AdditionSource>
										<Item>Товары</Item>
										<Type>SearchControl</Type>
									</AdditionSource>
									<ContextMenu name="ТоварыУправлениеПоискомКонтекстноеМеню" id="36"/>
									<ExtendedTooltip name="ТоварыУправлениеПоискомРасширеннаяПодсказка" id="37"/>
								</SearchControlAddition>
								<ChildItems>
									<LabelField name="ТоварыНомерСтроки" id="38">
										<EditMode>EnterOnInput</EditMode>
										<ContextMenu name="ТоварыНомерСтрокиКонтекстноеМеню" id="39"/>
										<ExtendedTooltip name="ТоварыНомерСтрокиРасширеннаяПодсказка" id="40"/>
									</LabelField>
									<InputField name="ТоварыНоменклатура" id="41">
										<EditMode>EnterOnInput</EditMode>
										<ContextMenu name="ТоварыНоменклатураКонтекстноеМеню" id="42"/>
										<ExtendedTooltip name="ТоварыНоменклатураРасширеннаяПодсказка" id="43"/>
									</InputField>
									<InputField name="ТоварыАртикул" id="44">
										<ReadOnly>true</ReadOnly>
										<EditMode>EnterOnInput</EditMode>
										<ContextMenu name="ТоварыАртикулКонтекстноеМеню" id="45"/>
										<ExtendedTooltip name="ТоварыАртикулРасширеннаяПодсказка" id="46"/>
									</InputField>
									<InputField name="ТоварыКоличество" id="47">
										<EditMode>EnterOnInput</EditMode>
										<ContextMenu name="ТоварыКоличествоКонтекстноеМеню" id="48"/>
										<ExtendedTooltip name="ТоварыКоличествоРасширеннаяПодсказка" id="49"/>
									</InputField>
									<InputField name="ТоварыЦена" id="50">
										<EditMode>EnterOnInput</EditMode>
										<ContextMenu name="ТоварыЦенаКонтекстноеМеню" id="51"/>
										<ExtendedTooltip name="ТоварыЦенаРасширеннаяПодсказка" id="52"/>
									</InputField>
									<InputField name="ТоварыСумма" id="53">
										<EditMode>EnterOnInput</EditMode>
										<ContextMenu name="ТоварыСуммаКонтекстноеМеню" id="54"/>
										<ExtendedTooltip name="ТоварыСуммаРасширеннаяПодсказка" id="55"/>
									</InputField>
									<InputField name="ТоварыОстаток" id="56">
										<ReadOnly>true</ReadOnly>
										<EditMode>EnterOnInput</EditMode>
										<ContextMenu name="ТоварыОстатокКонтекстноеМеню" id="57"/>
										<ExtendedTooltip name="ТоварыОстатокРасширеннаяПодсказка" id="58"/>
									</InputField>
								</ChildItems>
							</Table>
						</ChildItems>
					</Page>
				</ChildItems>
			</Pages>
			<InputField name="Всего" id="59">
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
				<ContextMenu name="ВсегоКонтекстноеМеню" id="60"/>
				<ExtendedTooltip name="ВсегоРасширеннаяПодсказка" id="61"/>
			</InputField>
			<InputField name="Комментарий" id="62">
				<EditMode>EnterOnInput</EditMode>
				<ContextMenu name="КомментарийКонтекстноеМеню" id="63"/>
				<ExtendedTooltip name="КомментарийРасширеннаяПодсказка" id="64"/>
			</InputField>
			<LabelDecoration name="НадписьДолг" id="65">
				<Visible>false</Visible>
				<Title formatted="false">
					<v8:item>
						<v8:lang>ru</v8:lang>
						<v8:content>У покупателя есть долг</v8:content>
					</v8:item>
					<v8:item>
						<v8:lang>en</v8:lang>
						<v8:content>The customer is in debt</v8:content>
					</v8:item>
				</Title>
				<ContextMenu name="НадписьДолгКонтекстноеМеню" id="66"/>
				<ExtendedTooltip name="НадписьДолгРасширеннаяПодсказка" id="67"/>
			</LabelDecoration>
		</ChildItems>
		<Attributes/>
	</BaseForm>
</Form>