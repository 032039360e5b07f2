// test_dap.cjs BINARY STAND_IN MODULES: debugs the demo through `onecarta debug` with VS Code's own test client.
// The platform's programs are stand-ins, and none of this is 1C.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const [binary, standIn, modules] = process.argv.slice(2);
const { DebugClient } = require(path.join(modules, "@vscode/debugadapter-testsupport"));

function setUp(folder) {
  const platform = path.join(folder, "platforms/8.3.27.100");
  fs.mkdirSync(platform, { recursive: true });
  fs.mkdirSync(path.join(folder, ".onecarta"));
  for (const name of ["ibcmd", "1cv8c", "dbgs"]) {
    fs.symlinkSync(standIn, path.join(platform, name));
  }
  fs.cpSync(path.join(__dirname, "../../corpora/demo/designer/base"), path.join(folder, "src"), { recursive: true });
  const common = path.join(folder, "src/CommonModules/Ценообразование/Ext/Module.bsl");
  fs.copyFileSync(path.join(__dirname, "debugged/common.bsl"), common);
  const form = fs.readFileSync(path.join(__dirname, "debugged/form.bsl"), "utf8");
  const application = path.join(folder, "src/Ext/ManagedApplicationModule.bsl");
  fs.mkdirSync(path.dirname(application), { recursive: true });
  fs.writeFileSync(application, form.replaceAll("&НаКлиенте", "").replace("Загрузить(Команда)", "ПриНачалеРаботыСистемы()"));
  const env = {
    ...process.env,
    ONECARTA_PLATFORM_ROOTS: path.dirname(platform),
    ONEC_MCP_DATA_DIR: path.join(folder, "data"),
    ONEC_MCP_CREDENTIALS_FILE: path.join(folder, "logins.json"),
  };
  for (const line of ["index src", "base create dev dev", "deploy --force"]) {
    execFileSync(binary, line.split(" "), { cwd: folder, env, stdio: "pipe" });
  }
  return { common, application, env };
}

async function debug(folder) {
  const { common, application, env } = setUp(folder);
  const client = new DebugClient(binary, "debug", "onecarta", { cwd: folder, env });
  client.defaultTimeout = 60000;
  const output = [];
  client.on("output", (event) => output.push(event.body.output));
  await client.start();
  const stopsAfter = async (request, reason, file, line) => {
    const [stack] = await Promise.all([client.assertStoppedLocation(reason, { path: file, line }), request]);
    return stack.body.stackFrames;
  };
  try {
    assert.ok((await client.initializeRequest()).body.supportsLogPoints);
    await assert.rejects(client.launchRequest({ base: "./none" }), /base/);
    await Promise.all([client.waitForEvent("initialized"), client.launchRequest({})]);
    const points = [{ line: 2 }, { line: 14, logMessage: "сумма {Сумма}" }, { line: 500 }];
    const set = (await client.setBreakpointsRequest({ source: { path: common }, breakpoints: points })).body.breakpoints;
    assert.deepEqual(set.map((one) => [one.verified, one.line]), [[true, 4], [true, 14], [false, undefined]]);
    await client.setFunctionBreakpointsRequest({ breakpoints: [{ name: "Ценообразование.СуммаСтроки", condition: "Цена = 30" }] });
    await client.setExceptionBreakpointsRequest({ filters: ["errors"] });

    const stopped = client.waitForEvent("stopped");
    let frames = await stopsAfter(client.configurationDoneRequest(), "breakpoint", common, 4);
    const { threadId } = (await stopped).body;
    assert.equal(frames[1].source.path, application);
    assert.equal((await client.threadsRequest()).body.threads.length, 2);
    const [locals] = (await client.scopesRequest({ frameId: frames[0].id })).body.scopes;
    const [prices] = (await client.variablesRequest(locals)).body.variables;
    assert.deepEqual([prices.name, prices.indexedVariables], ["Цены", 3]);
    const page = await client.variablesRequest({ ...prices, filter: "indexed", start: 1, count: 2 });
    assert.deepEqual(page.body.variables.map((one) => one.value), ["20", "30"]);

    await stopsAfter(client.nextRequest({ threadId }), "step", common, 5);
    frames = await stopsAfter(client.continueRequest({ threadId }), "breakpoint", common, 13);
    assert.deepEqual(output, ["сумма 20\n", "сумма 40\n"]);
    assert.equal((await client.evaluateRequest({ expression: "Всего + 1", frameId: frames[1].id })).body.result, "61");
    await assert.rejects(client.evaluateRequest({ expression: "Цены.Очистить()", context: "hover" }), /hover/);
    await stopsAfter(client.stepOutRequest({ threadId }), "step", common, 8);
    await stopsAfter(client.continueRequest({ threadId }), "exception", common, 18);
    await assert.rejects(client.send("readMemory", {}), /does not take/);
    await client.disconnectRequest();
    assert.deepEqual(fs.readdirSync(path.join(folder, "data/workspaces")), []);
  } finally {
    client.stopAdapter();
  }
}

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "onecarta-dap-")));
debug(folder)
  .then(() => console.log("The debug adapter works with @vscode/debugadapter-testsupport."))
  .finally(() => fs.rmSync(folder, { recursive: true, force: true }));
