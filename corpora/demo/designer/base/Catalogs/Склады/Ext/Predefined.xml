<?xml version="1.0" encoding="UTF-8"?>
<PredefinedData xmlns="http://v8.1c.ru/8.3/xcf/predef" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:type="CatalogPredefinedItems" version="2.20">
	<Item id="0363a93f-cd8d-435e-aa5f-3318180532ee">
		<Name>Основной</Name>
		<Code>000000001</Code>
		<Description>Основной склад</Description>
		<IsFolder>false</IsFolder>
	</Item>
</PredefinedData>