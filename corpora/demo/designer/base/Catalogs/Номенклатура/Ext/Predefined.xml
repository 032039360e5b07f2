<?xml version="1.0" encoding="UTF-8"?>
<PredefinedData xmlns="http://v8.1c.ru/8.3/xcf/predef" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:type="CatalogPredefinedItems" version="2.20">
	<Item id="bf8a6a5e-3daa-48b2-a080-18a25883ec93">
		<Name>Услуги</Name>
		<Code>000000001</Code>
		<Description>Услуги</Description>
		<IsFolder>true</IsFolder>
		<ChildItems>
			<Item id="582e4397-13bb-442e-a7c7-f06961707574">
				<Name>Доставка</Name>
				<Code>000000002</Code>
				<Description>Доставка заказа</Description>
				<IsFolder>false</IsFolder>
			</Item>
		</ChildItems>
	</Item>
</PredefinedData>