<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:app="http://v8.1c.ru/8.2/managed-application/core" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:cmi="http://v8.1c.ru/8.2/managed-application/cmi" xmlns:ent="http://v8.1c.ru/8.1/data/enterprise" xmlns:lf="http://v8.1c.ru/8.2/managed-application/logform" xmlns:style="http://v8.1c.ru/8.1/data/ui/style" xmlns:sys="http://v8.1c.ru/8.1/data/ui/fonts/system" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" xmlns:web="http://v8.1c.ru/8.1/data/ui/colors/web" xmlns:win="http://v8.1c.ru/8.1/data/ui/colors/windows" xmlns:xen="http://v8.1c.ru/8.3/xcf/enums" xmlns:xpr="http://v8.1c.ru/8.3/xcf/predef" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.20">
	<Document uuid="e33c07e8-6399-48cc-a061-f76c6e862139">
		<InternalInfo>
			<xr:GeneratedType name="DocumentObject.РеализацияТоваров" category="Object">
				<xr:TypeId>f94dacf9-b856-47b0-a160-97c7d99700da</xr:TypeId>
				<xr:ValueId>cf223be1-9733-48bc-af2d-a6c10bee6209</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="DocumentRef.РеализацияТоваров" category="Ref">
				<xr:TypeId>528db2b7-a5cc-4b02-a449-59f3369ce07f</xr:TypeId>
				<xr:ValueId>aeea497f-99e8-4a47-aefd-880bd18eb1c2</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="DocumentSelection.РеализацияТоваров" category="Selection">
				<xr:TypeId>2d47c1c6-a12a-4dbd-a107-c4d3dfc3bf51</xr:TypeId>
				<xr:ValueId>46205877-bbfe-4bb4-a4fa-38e79a50a044</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="DocumentList.РеализацияТоваров" category="List">
				<xr:TypeId>dfe0d8bc-5579-4dd2-a61c-2989fcf9deaf</xr:TypeId>
				<xr:ValueId>10a6b842-0c3b-4c05-a323-44ad536cb3cd</xr:ValueId>
			</xr:GeneratedType>
			<xr:GeneratedType name="DocumentManager.РеализацияТоваров" category="Manager">
				<xr:TypeId>ada66f67-fca0-4166-a891-53c0350a8457</xr:TypeId>
				<xr:ValueId>1ef24fd8-33e9-4b64-a879-7c254bacea64</xr:ValueId>
			</xr:GeneratedType>
			<xr:PropertyState>
				<xr:Property>ObjectModule</xr:Property>
				<xr:State>Extended</xr:State>
			</xr:PropertyState>
		</InternalInfo>
		<Properties>
			<ObjectBelonging>Adopted</ObjectBelonging>
			<Name>РеализацияТоваров</Name>
			<Comment/>
			<ExtendedConfigurationObject>5e0c03af-7f9b-4dd4-a38e-8d7511e9fcdb</ExtendedConfigurationObject>
		</Properties>
		<ChildObjects>
			<Attribute uuid="c8b13197-dad3-475c-a74d-5b3d3956a615">
				<Properties>
					<Name>Лояльность_Карта</Name>
					<Synonym>
						<v8:item>
							<v8:lang>ru</v8:lang>
							<v8:content>Карта лояльности</v8:content>
						</v8:item>
						<v8:item>
							<v8:lang>en</v8:lang>
							<v8:content>Loyalty card</v8:content>
						</v8:item>
					</Synonym>
					<Comment/>
					<Type>
						<v8:Type>cfg:CatalogRef.Лояльность_Карты</v8:Type>
					</Type>
					<PasswordMode>false</PasswordMode>
					<Format/>
					<EditFormat/>
					<ToolTip/>
					<MarkNegatives>false</MarkNegatives>
					<Mask/>
					<MultiLine>false</MultiLine>
					<ExtendedEdit>false</ExtendedEdit>
					<MinValue xsi:nil="true"/>
					<MaxValue xsi:nil="true"/>
					<FillFromFillingValue>false</FillFromFillingValue>
					<FillValue xsi:nil="true"/>
					<FillChecking>DontCheck</FillChecking>
					<ChoiceFoldersAndItems>Items</ChoiceFoldersAndItems>
					<ChoiceParameterLinks/>
					<ChoiceParameters/>
					<QuickChoice>Auto</QuickChoice>
					<CreateOnInput>Auto</CreateOnInput>
					<ChoiceForm/>
					<LinkByType/>
					<ChoiceHistoryOnInput>Auto</ChoiceHistoryOnInput>
					<Indexing>DontIndex</Indexing>
					<FullTextSearch>Use</FullTextSearch>
					<DataHistory>Use</DataHistory>
				</Properties>
			</Attribute>
			<Form>ФормаДокумента</Form>
			<TabularSection uuid="f9459c5f-8f70-410b-ac29-12a688f1410d">
				<InternalInfo>
					<xr:GeneratedType name="DocumentTabularSection.РеализацияТоваров.Товары" category="TabularSection">
						<xr:TypeId>15dd8d0e-3a06-41a3-a297-372b82449c74</xr:TypeId>
						<xr:ValueId>aa9a33bf-efc0-4fd6-a239-5ac80e09a343</xr:ValueId>
					</xr:GeneratedType>
					<xr:GeneratedType name="DocumentTabularSectionRow.РеализацияТоваров.Товары" category="TabularSectionRow">
						<xr:TypeId>346bee38-5f43-413c-a554-0e8aab8e82ab</xr:TypeId>
						<xr:ValueId>b0df6f18-2869-41bc-a0c3-dc507ca3ecf5</xr:ValueId>
					</xr:GeneratedType>
				</InternalInfo>
				<Properties>
					<ObjectBelonging>Adopted</ObjectBelonging>
					<Name>Товары</Name>
					<Comment/>
					<ExtendedConfigurationObject>916d046a-b21d-41d8-a601-0e546dfaaf0a</ExtendedConfigurationObject>
				</Properties>
				<ChildObjects>
					<Attribute uuid="8c610d79-e605-4e49-a606-41c05a51af42">
						<Properties>
							<Name>Лояльность_Скидка</Name>
							<Synonym>
								<v8:item>
									<v8:lang>ru</v8:lang>
									<v8:content>Скидка, %</v8:content>
								</v8:item>
								<v8:item>
									<v8:lang>en</v8:lang>
									<v8:content>Discount, %</v8:content>
								</v8:item>
							</Synonym>
							<Comment/>
							<Type>
								<v8:Type>xs:decimal</v8:Type>
								<v8:NumberQualifiers>
									<v8:Digits>5</v8:Digits>
									<v8:FractionDigits>2</v8:FractionDigits>
									<v8:AllowedSign>Any</v8:AllowedSign>
								</v8:NumberQualifiers>
							</Type>
							<PasswordMode>false</PasswordMode>
							<Format/>
							<EditFormat/>
							<ToolTip/>
							<MarkNegatives>false</MarkNegatives>
							<Mask/>
							<MultiLine>false</MultiLine>
							<ExtendedEdit>false</ExtendedEdit>
							<MinValue xsi:nil="true"/>
							<MaxValue xsi:nil="true"/>
							<FillChecking>DontCheck</FillChecking>
							<ChoiceFoldersAndItems>Items</ChoiceFoldersAndItems>
							<ChoiceParameterLinks/>
							<ChoiceParameters/>
							<QuickChoice>Auto</QuickChoice>
							<CreateOnInput>Auto</CreateOnInput>
							<ChoiceForm/>
							<LinkByType/>
							<ChoiceHistoryOnInput>Auto</ChoiceHistoryOnInput>
							<Indexing>DontIndex</Indexing>
							<FullTextSearch>Use</FullTextSearch>
							<DataHistory>Use</DataHistory>
						</Properties>
					</Attribute>
				</ChildObjects>
			</TabularSection>
		</ChildObjects>
	</Document>
</MetaDataObject>