import { templateFiller } from '@touchstone/test-kit/fake-secrets';
import { afterEach, expect, it, vi } from 'vitest';
import { createRedactor, MASK_PATTERN, redact } from '../index.js';

const DRAWS = Number(process.env.PROPERTY_RUNS ?? 20);
const json = (text) => JSON.stringify({ output: text });
const numbered = (text) => text.replace(/^/gm, '    12→');
const added = (text) => text.replace(/^/gm, '+');

/** « and » enclose what is to be masked. Everything else must survive, in each of the forms. */
function expectMasks(template, forms) {
  const fill = templateFiller(1);
  for (let draw = 0; draw < DRAWS; draw++) {
    const filled = fill(template);
    for (const form of forms) {
      const masked = redact(form(filled).replace(/[«»]/g, ''));
      expect(masked.replace(new RegExp(MASK_PATTERN, 'g'), '█')).toBe(form(filled).replace(/«.*?»/gs, '█'));
    }
  }
}

it.each([
  ...['AQ.Ab8RN6{u44}', 'sk_prod_{a24}', 'rk_prod_{a99}', 'figp_{u43}', 'EAAA{u60}', 's.{a24}', 'b.AAAAAQ{u130}'],
  ...['sqco_{a59}', 'eyJrIjoi{a90}==', 'BBDC-{b44}', 'v1.0-{h24}-{h146}', 'A3-{C6}-{C11}-{C5}-{C5}-{C5}', 'sk_{h48}'],
  ...['apify_api_{a36}', 'CFPAT-{u43}', 'pnu_{a36}', 'sk_{a40}', 'sl.u.{u400}', 't1.{u120}.{u86}', 'xoxd-{b90}'],
  ...['{b76}+ASt{b6}==', '{b33}+ASb{b6}=', '{b42}+ACR{b6}', '{u44}AzFu{u6}==', '{h32}FFFFNRAL', 'ZXlKaGJHY2lP{a120}'],
  ...['vercel_blob_rw_{a16}_{a30}', 'FLWSECK_TEST-{h12}', '5Aep861{a80}', 'slk_{h64}', 'cmVmd{a59}'],
])('masks the token %s alone, in prose and as an argument', (token) => {
  const argument = (text) => `connect("${text}")`;
  expectMasks(`«${token}»`, [String, (text) => `Try ${text}.`, argument, (text) => json(`a\n${argument(text)}`)]);
});

it.each([
  'AWS Access Key ID [None]: «AKIA{C16}»\nAWS Secret Access Key [None]: «{b40}»\nDefault region name [None]: eu-west-1',
  'AWS Secret Access Key [****************abcd]: «{b40}»\nAWS Session Token [None]: «{b200}»',
  'Access key ID,Secret access key\r\n«AKIA{C16}»,«{b40}»\r\n',
  'User name,Password,Access key ID,Secret access key,Console login link\nbob,«{a6}!{w3}»,«AKIA{C16}»,«{b40}»,https://h/c',
  'name,url,username,password\nshop,https://h,bob,«{w9}»\nbank,https://h,bob,"«{w4}, {w4}»"\nThat is all.',
  'new BasicAWSCredentials("«AKIA{C16}»", "«{b40}»")',
  'ACCESSKEY\t«AKIA{C16}»\t2025-01-01T10:00:00+00:00\t«{b40}»\tActive',
  'apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\ndata:\n  dsn: «{b30}==»\n  # note\n  other: "«{b20}»"\ntype: Opaque',
  'apiVersion: v1\ndata:\n  dsn: «{b30}==»\n  b: «{b12}»\nkind: Secret\nmetadata:\n  name: db',
  'kind: Secret\nstringData:\n  app.conf: |\n    «a = {w8}»\n    «b = {w8}»\n  from: {{ .Values.from }}\n  dsn: «{w6} {w6}»',
  'kubectl patch secret db -p \'{"data":{"a":"«{b20}»"}}\'',
  'items:\n- data:\n    a: «{b20}»\n  kind: Secret\n- data:\n    mode: fast\n  kind: ConfigMap',
  'kind: Secret\ndata:\n  a: «{b20}»\n---\ndata:\n  mode: fast',
  `data:\n  mode: fastest\n  dsn: «${btoa('a plain text')}»`,
  '{\n  "data": {\n    "a": "«{b20}»",\n    "b.c": "«{b22}==»"\n  },\n  "kind": "Secret",\n  "metadata": { "name": "db" }\n}',
  '{"kind":"Secret","metadata":{"name":"db"},"data":{"a":"«{b20}»"},"stringData":{"b":"«{w5} {w5}»"}}',
  "kubectl create secret generic db --from-literal=dsn=«{a12}» --from-literal=b='«{w4} {w4}»'",
  'localhost:5432:shop:app:«{a14}»\n*:*:*:postgres:«{w9}»\ndb.shop.org:25060:shop:app:«{w5}\\:{w4} {w4}»',
  'echo "db:5432:*:app:«{a14}»" >> ~/.pgpass',
  '[\n  {\n    "keyName": "key1",\n    "permissions": "FULL",\n    "value": "«{b86}==»"\n  }\n]',
  'KeyName  Permissions  Value\nkey1     FULL         «{b86}==»\nkey2     FULL         «{b86}==»',
  '{\n  "primaryKey": "«{b43}=»",\n  "secondaryKey": "«{b43}=»",\n  "key1": "«{h32}»"\n}',
  '"functionKeys": { "default": "«{b54}==»" }',
  'https://shop.azurewebsites.net/api/run?code=«{u54}==»&name=a and https://h/a?b=1&code=«{a30}%2F{a23}%3D%3D»',
  'twilio("AC{h32}", "«{h32}»")\nrequire(\'twilio\')(sid, \'«{h32}»\')',
  'Client(\n  "AC{h32}",\n  "«{h32}»",\n)',
  'mvn -Dsonar.login=«{h40}»\nBUNDLE_GEMS__CONTRIBSYS__COM={h8}:«{h8}»',
  'DB_PASSWORD=«correct horse battery staple»\nPORT=80',
  'db:\n  password: «my dog is blue» # old\n  port: 5432',
  '[db]\npassword = «Tr0ub4dor & {w3}3»\nspring.datasource.password=«open {w6}7»',
  'Server=h;Password=«open {w6} now»;Database=x <password>«open {w6}7»</password>',
  'password: «p@ss(1) {w4}»\npassword = «my secret password»\nPassword=«open {w6}»;Server=h',
  'Wifi password: «blue horse 42»',
  'I set DB_PASSWORD=«correct horse battery» in the file, and my password is «blue horse 42». Try it.',
  'PGPASSWORD=«{w8}» psql shop\nDB_PASSWORD=«{w8}» deploy --now\ndocker run -e DB_PASSWORD=«{w8}» shop run all',
])('masks only the secrets of %j', (template) => {
  expectMasks(template, [String, json, numbered, (text) => json(json(numbered(text)))]);
});

it('masks a Secret in a diff', () => expectMasks('kind: Secret\ndata:\n  a: «{b20}»\nb: c', [added]));

it.each([
  's.handleCheckpointRewindV2 = s.defaultRequestTimeoutSec + s.getHTTPClientForProjects(a)',
  'test_parses_the_manifest_with_2_documents live_reload_server_configuration_defaults_dev API-DOCUMENTATION',
  'kind: ConfigMap\ndata:\n  mode: production\n  url: http://h',
  'kind: Secret\ndata:\n  a: {{ .Values.a | b64enc }}\n  b: ""\n  c: <base64 value>',
  'return { data: { name: "Somebody" } };\nif data:\n    name: str = read()',
  'user:1234:cart:items:count main.go:1234:a:b:c 127.0.0.1:5432:5432 fe80:1234:abcd:ef01:2345 root:*:19000:0:99999:7:::',
  'hostname:port:database:username:password and localhost:5432:shop:app:$PASSWORD',
  'https://h/a?code=404&b=1 ?code=AUTHORIZATION_CODE_HERE primaryKey: "customerAccountIdentifierAndRegionName"',
  'password: The password to log in with.\npassword: str = None\npassword: string | undefined\npassword = a if b else c',
  'password: is too short\nfailed to read password: inappropriate ioctl for device\nThe password is stored on disk.',
  'func TestSessionInfo_ShowsFilesWhenThereAreNoMessagesToShow() { apiKey = "disabled"; APIKey = "phc_test_key" }',
  'def connect(host,user,password):\n    return open(host,user,password)',
])('leaves %j', (text) => expect(redact(text)).toBe(text));

afterEach(() => vi.unstubAllEnvs());

it.each([
  ['/srv/a/home/ada.king', '/srv/a/home/[USER]/shop -srv-a-home-[USER]-shop'],
  ['/srv/people/ada.king', '/srv/people/[USER]/shop -srv-people-[USER]-shop'],
])('knows the account whose home is %s, whatever the options', (home, masked) => {
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home);
  vi.stubEnv('USER', 'ada.king');
  for (const options of [undefined, { userNames: ['bob'] }]) {
    expect(createRedactor(options).redact(`${home}/shop ${home.replace(/\W/g, '-')}-shop`)).toBe(masked);
  }
});
