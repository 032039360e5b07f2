<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:app="http://v8.1c.ru/8.2/managed-application/core" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config" xmlns:cmi="http://v8.1c.ru/8.2/managed-application/cmi" xmlns:ent="http://v8.1c.ru/8.1/data/enterprise" xmlns:lf="http://v8.1c.ru/8.2/managed-application/logform" xmlns:style="http://v8.1c.ru/8.1/data/ui/style" xmlns:sys="http://v8.1c.ru/8.1/data/ui/fonts/system" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" xmlns:web="http://v8.1c.ru/8.1/data/ui/colors/web" xmlns:win="http://v8.1c.ru/8.1/data/ui/colors/windows" xmlns:xen="http://v8.1c.ru/8.3/xcf/enums" xmlns:xpr="http://v8.1c.ru/8.3/xcf/predef" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.20">
	<DefinedType uuid="1ddbbd69-7b94-4e42-a006-5ca412fb77c4">
		<InternalInfo>
			<xr:GeneratedType name="DefinedType.Плательщик" category="DefinedType">
				<xr:TypeId>079b829c-60e1-4678-a156-d914d329afa7</xr:TypeId>
				<xr:ValueId>9d41df5d-47ad-40c1-a376-5b1a259c747b</xr:ValueId>
			</xr:GeneratedType>
			<xr:PropertyState>
				<xr:Property>Type</xr:Property>
				<xr:State>MultiState</xr:State>
			</xr:PropertyState>
		</InternalInfo>
		<Properties>
			<ObjectBelonging>Adopted</ObjectBelonging>
			<Name>Плательщик</Name>
			<Comment/>
			<ExtendedConfigurationObject>c36a0429-810e-43e3-a339-a0c2c1527a62</ExtendedConfigurationObject>
			<Type xsi:type="xr:ExtendedProperty">
				<xr:CheckValue xsi:type="v8:TypeDescription"/>
				<xr:ExtendValue xsi:type="v8:TypeDescription">
					<v8:Type>cfg:CatalogRef.Лояльность_Карты</v8:Type>
				</xr:ExtendValue>
			</Type>
		</Properties>
	</DefinedType>
</MetaDataObject>