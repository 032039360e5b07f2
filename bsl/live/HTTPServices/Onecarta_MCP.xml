<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2.9">
	<HTTPService uuid="1605485d-eefe-4c8d-80c2-ba0b725e167a">
		<Properties>
			<Name>Onecarta_MCP</Name>
			<Synonym/>
			<Comment/>
			<RootURL>onecarta</RootURL>
			<ReuseSessions>AutoUse</ReuseSessions>
			<SessionMaxAge>20</SessionMaxAge>
		</Properties>
		<ChildObjects>
			<URLTemplate uuid="9234b6f8-9f18-472f-8d35-a69cb8a64fc3">
				<Properties>
					<Name>MCP</Name>
					<Synonym/>
					<Comment/>
					<Template>/mcp</Template>
				</Properties>
				<ChildObjects>
					<Method uuid="97287b6e-f777-40d6-915b-8d34fa959b1d">
						<Properties>
							<Name>ANY</Name>
							<Synonym/>
							<Comment/>
							<HTTPMethod>Any</HTTPMethod>
							<Handler>ОтветитьКлиенту</Handler>
						</Properties>
					</Method>
				</ChildObjects>
			</URLTemplate>
			<URLTemplate uuid="778dedf8-acb3-4760-be52-8a52cf5d9384">
				<Properties>
					<Name>Health</Name>
					<Synonym/>
					<Comment/>
					<Template>/health</Template>
				</Properties>
				<ChildObjects>
					<Method uuid="aa7868b1-cd6e-441f-b699-ecd2e38d63d3">
						<Properties>
							<Name>GET</Name>
							<Synonym/>
							<Comment/>
							<HTTPMethod>GET</HTTPMethod>
							<Handler>СообщитьСостояние</Handler>
						</Properties>
					</Method>
				</ChildObjects>
			</URLTemplate>
		</ChildObjects>
	</HTTPService>
</MetaDataObject>
