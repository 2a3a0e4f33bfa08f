import { fakeSecret, fakeSecrets } from '@touchstone/test-kit/fake-secrets';
import { describe, expect, it } from 'vitest';
import { createRedactor, RULE_KINDS, redact } from '../index.js';
import { markerFor } from '../masking/markers.js';

const random = fakeSecret('secret').secret;
const hash = fakeSecret('pulumi-token').secret.slice(4);
const uuid = fakeSecret('hubspot-token').secret.slice(8);
const word = ['sword', 'fish'].join('');

/** « and » enclose what is to be masked. Everything else must survive. */
function expectMasks(template) {
  const masked = redact(template.replace(/[«»]/g, ''));
  expect(masked.replace(/\[(?:USER|EMAIL|REDACTED:[\w-]+)\]/g, '█')).toBe(template.replace(/«.*?»/gs, '█'));
}

describe('families', () => {
  it('has a fake for every kind, and at least 60 kinds', () => {
    expect(
      fakeSecrets()
        .map(({ kind }) => kind)
        .sort(),
    ).toEqual([...RULE_KINDS].sort());
    expect(RULE_KINDS.length).toBeGreaterThanOrEqual(60);
  });

  it('masks exactly the secret of each, and counts it once', () => {
    const redactor = createRedactor();
    for (let seed = 1; seed <= 100; seed++) {
      for (const { kind, text, secret } of fakeSecrets(seed)) {
        const tally = {};
        expect(redactor.redact(`see ${text} here`, tally)).toBe(`see ${text.replace(secret, markerFor(kind))} here`);
        expect(tally).toEqual({ [kind]: 1 });
      }
    }
  });
});

describe('secrets told by their setting', () => {
  it.each([
    `export PGPASSWORD=«${word}» && psql`,
    `API_KEY=«${hash}»\nPORT=80`,
    `HEROKU_API_KEY='«${uuid}»'`,
    `STRIPE_KEY=«${hash}»`,
    `SECRET_KEY_BASE=«${random}»`,
    `aws_secret_access_key = «/${random}+x»`,
    `aws configure set aws_secret_access_key «${random}»`,
    `db:\n  password: «${word}»\n  port: 5432`,
    `  password: «${word}1» # old`,
    `password: |\n    «${word}»\nnext: 1`,
    `- name: DB_PASSWORD\n  value: «${word}»`,
    `{"name": "API_TOKEN", "value": "«${random}»"}`,
    `{"password":"«a \\"b\\" c1»","user":"x"}`,
    `{"auths":{"r":{"auth":"«${random}»"}}}`,
    `const apiKey: string = '«${word}»';`,
    `os.environ["SERVICE_TOKEN"] = "«${word}»"`,
    `token := "«${random}»"`,
    `'password' => '«${word}»',`,
    `define('DB_PASSWORD', '«${word}1»');`,
    `<password>«${word}»</password>`,
    `PASSWORD=«p@$$w0rd!(x#»`,
    `PASSWORD=«${word}.1»`,
    `passphrase = "«correct horse battery staple»"`,
    `password="«${word}1»`,
    `\${DB_PASSWORD:-«${word}1»}`,
    `my password is «${word}2», thanks`,
    `machine h login me password «${word}»`,
    `Server=h;User Id=sa;Password=«${word}»;Initial Catalog=x`,
    `AccountName=a;AccountKey=«${random}==»;EndpointSuffix=core.windows.net`,
    `https://h/a?access_token=«${random}»&page=2`,
    `https://h/a?sv=1&sig=«${random}%3D»&se=2`,
    `https://h/a?X-Amz-Signature=«${hash}»`,
    `//registry.npmjs.org/:_authToken=«${uuid}»`,
    `redis://:«${word}»@cache:6379`,
    `mongodb+srv://app:«${word}/#@1»@cluster.mongodb.net/db`,
    `https://«${hash}»@github.com/a/b.git`,
    `smtp://«ann@shop.org»:«${word}»@mail.shop.org`,
    `root:«${word}»@tcp(db:3306)/shop`,
    `curl -H "Authorization: Basic «${random}==»" https://h`,
    `{"Authorization": "token «${hash}»"}`,
    `headers.set('Authorization', 'Bearer «${random}»')`,
    `X-Api-Key: «${random}»`,
    `Set-Cookie: id=«${random}»; Path=/account; HttpOnly`,
    `curl -b 'a=«${random}»; b=«${hash}»' h`,
    `tool --password «${word}» --verbose`,
    `tool --token=«${word}» run`,
    `["--api-key", "«${word}»"]`,
    `curl -s -u admin:«${word}» https://h`,
    `psql "host=h password=«${word}» dbname=shop"`,
    `curl \\\n  --user "bob:«${word} 12»" h`,
    `machine h\n  login me\n  password «${word}»\n`,
    `mysql -u root -p«${word}» shop`,
    `sshpass -p '«${word}»' ssh -p 2222 h`,
    `docker login -u me -p «${word}»`,
    `DB_PW=«${word}»\nGH_PAT=«${random}»\nHASH_SALT=«${random}»\npsk="«${word}»"`,
    `SMTP_PASSWORD=«${'abcd '.repeat(3)}wxyz»\nPORT=25`,
    `mnemonic = "«${'apple '.repeat(11)}zoo»"`,
    `ENV DB_PASSWORD «${word}»\n#define WIFI_PASSWORD "«${word}»"\nrequirepass «${word}»`,
    `java -Djavax.net.ssl.keyStorePassword=«${word}» -jar a.jar`,
    `variable "db_password" {\n  type    = string\n  default = "«${word}»"\n}`,
    `password:\n  «${word}1»\nDB_PASSWORD:\n  value: «${word}»`,
    `<key>API_KEY</key>\n<string>«${random}»</string>`,
    `const secret = process.env.JWT_SECRET ?? '«${word}»';`,
    `get(url, auth=("bob", "«${word}»"))`,
    `{"kty":"OKP","x":"${random}abc","d":"«${random}abc»"}`,
    `  .dockerconfigjson: «${random}==»`,
    `echo "«${word}»" | docker login -u me --password-stdin\necho «${word}» | sudo -S ls`,
    `curl -u «${random}»: h\nhttp -a bob:«${word}» h\nldapsearch -w «${word}» -b x`,
    `gh secret set KEY --body "«${word}»"\naws ssm put-parameter --name /db/password --value «${word}»`,
    `htpasswd -bc file bob «${word}»\nConvertTo-SecureString "«${word}»" -AsPlainText`,
    `redis-cli -a «${word}» ping`,
    `CREATE USER a IDENTIFIED BY '«${word}»';`,
    `ALTER ROLE a WITH PASSWORD '«${word}»';`,
  ])('masks only the value in case %#', expectMasks);
});

describe('personal data', () => {
  it.each([
    'cd /home/«ada»/src and /Users/«ada.l»/x, or /home/«ada».',
    'C:\\Users\\«tom»\\x c:/users/«nick»/y "C:\\\\Users\\\\«Ada Lovelace»\\\\z"',
    '/mnt/c/Users/«ada»/x /c/Users/«ada» file:///Users/«ada»/x -I/home/«ada»/include',
    '\\\\wsl$\\Ubuntu\\home\\«ada»\\x /backup/old/home/«ada»/.ssh /home/«józef»/x',
    '.claude/projects/-Users-«ada»-work-shop -home-«ada»-x C--Users-«ada»-x',
    "Ada <«ada+x@shop.co.uk»>, mailto:«b@shop.org», '«pat.o'brien@shop.ie»'",
    '请发给«ada@shop.cn»谢谢',
  ])('%s', expectMasks);

  it('ends a dashed name where the known account name ends', () => {
    const redactor = createRedactor({ userNames: ['ada.king', 'ada'] });
    expect(redactor.redact('-Users-ada-king-shop -home-ada-shop')).toBe('-Users-[USER]-shop -home-[USER]-shop');
  });
});

describe('evidence', () => {
  it.each([
    `commit ${hash}\nid: ${uuid}\nkey: ${uuid}\ncache_key: ${hash}`,
    `"integrity": "sha512-${random}${random}=="`,
    `github.com/a/token v1.2.3 h1:${random}=`,
    '"js-tokens": "^4.0.0", "jsonwebtoken": "^9.0.2", "registry-auth-token": "5.0.2"',
    'function f(token: string, password?: string, secret: Buffer, apiKey: Promise<string>) {}',
    'password: string\ntoken: Token\nsecret: SecretStr\npassword: Optional[str] = None',
    'API_KEY=$API_KEY TOKEN="$(cat f)" PASSWORD=%PASSWORD% SECRET=<your secret> TOKEN=...',
    `token: \${{ secrets.GITHUB_TOKEN }}\npassword: "{{ vault_pw }}"\nPASSWORD=\${PASSWORD}`,
    'const token = process.env.API_TOKEN;\nself.password = password\nconnect(password=password, token=get_token())',
    'password = input("Password: ")\nprint("token: " + token + "!")\nif (token === other) {}',
    'max_tokens: 100000, input_tokens=123456, token_type: "bearer-token", PASSWORD_FILE=/run/secrets/db',
    '--- PASS: TestParse2 (0.00s)\nPASS src/a.test.ts\npass=120 fail=0',
    'Use --password to set it, or --token TOKEN, or --password-stdin. The password is required.',
    'Authorization: Bearer $TOKEN\nAuthorization: Bearer <token>\nBearer authentication',
    'postgres://app:$DB_PASS@db.shop.org/x http://localhost:3000/@vite/client ssh://git@shop.org:22/a',
    'git@github.com:a/b.git react@18.2.0 icon@2x.png +@pytest.fixture \\n@app.route',
    'src/pages/home/index.tsx https://shop.org/home/about /users/42 /Users/Shared/x --home-dir nav-home-link',
    'task-runner-configuration-for-the-build sk-learn-compatible-estimator npm_config_registry',
    '**All checks pass:** `lint`\npwd = actual\ncat /etc/passwd id=12345a https://<token>@host/ Token: "my-token"',
    'eofToken: EndOfFile;\nconst token = saved?.["token"];\nuser, password = pair',
    "Unexpected token: 'export'\nexistingSecret: postgres-credentials\nCasks/tool@nightly.rb",
    'echo "$PASSWORD" | docker login --password-stdin\nif not password:\n    return\n#define TOKEN_KEY KEY_ENTER',
    'mkdir -p build && docker run -p 80:80 -u 1000:1000 mysql',
  ])('survives in case %#', (text) => expect(redact(text)).toBe(text));
});

describe('private keys', () => {
  const { text, secret } = fakeSecret('private-key');
  const lines = text.split('\n');
  const [header] = lines;
  const forms = {
    plain: (part) => part.join('\n'),
    'Windows line ends': (part) => part.join('\r\n'),
    'one line': (part) => part.join(' '),
    JSON: (part) => JSON.stringify(part.join('\n')).replaceAll('/', '\\/'),
    numbered: (part) => part.map((line, index) => `    ${index + 8}→${line}`).join('\n'),
    'cat -n': (part) => part.map((line, index) => `${index + 8}\t${line}`).join('\n'),
    added: (part) => part.map((line) => `+${line}`).join('\n'),
    removed: (part) => part.map((line) => `-${line}`).join('\n'),
    grep: (part) => part.map((line, index) => `certs/server.pem:${index}:${line}`).join('\n'),
    concatenated: (part) => part.map((line) => `  "${line}\\n" +`).join('\n'),
  };

  it.each(Object.entries(forms))('are masked whole or cut short: %s', (_, form) => {
    for (const part of [lines, lines.slice(0, 4), lines.slice(3)]) {
      const masked = redact(`before\n${form(part)}\nThen the tests ran.`);
      for (const chunk of secret.match(/[^\n/]{8}/g)) expect(masked).not.toContain(chunk);
      expect(masked).toMatch(/^before\n.*\nThen the tests ran\.$/s);
    }
  });

  it('are masked behind encryption headers, without any header, and in base64', () => {
    expectMasks(`${header}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A1B\n\n«${secret}»`);
    expectMasks(`key «${btoa('openssh-key-v1\0')}${secret}» end`);
    expectMasks(`data: «${btoa(text)}»`);
  });

  it('leave what follows a lone header, and certificates', () => {
    expectMasks(`${header}\nThis is how such a file starts, see commit ${hash}.\n</person>\n${random}`);
    expectMasks(text.replaceAll('PRIVATE KEY', 'CERTIFICATE'));
  });
});
