const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const DIGITS = '0123456789';
const LETTERS = UPPER + UPPER.toLowerCase();
const ALPHABETS = {
  a: LETTERS + DIGITS,
  b: `${LETTERS}${DIGITS}+/`,
  u: `${LETTERS}${DIGITS}_-`,
  h: `${DIGITS}abcdef`,
  d: DIGITS,
  L: LETTERS,
  C: `${UPPER}234567`,
};
const each = (prefixes, rest) => prefixes.split(' ').map((prefix) => prefix + rest);
const pem = (type, start, newline) =>
  [`-----BEGIN ${type}KEY-----`, `«${start}`, ...Array(12).fill('{b64}'), '{b22}==»', `-----END ${type}KEY-----`].join(
    newline,
  );

/**
 * `{a36}` stands for 36 characters of alphabet `a`, and ‹ and › enclose what is in base64.
 * Where there is more than the secret, « and » enclose it.
 */
const TEMPLATES = [
  ...each('AKIA ASIA', '{C16}'),
  ...each('aws_secret_access_key= AWS_SECRET_ACCESS_KEY= "SecretAccessKey":', '"«{b40}»"'),
  'AWS_SECRET_ACCESS_KEY=«{b40}»',
  pem('PRIVATE ', 'MIIE{b60}', '\n'),
  pem('RSA PRIVATE ', 'MIIE{b60}', '\r\n'),
  pem('OPENSSH PRIVATE ', 'b3BlbnNzaC1rZXktdjEAAAAA{b40}', '\n'),
  `{"type": "service_account", "private_key_id": "{h40}", "private_key": "${pem('PRIVATE ', 'MIIE{b60}', '\\n')}\\n"}`,
  'npm_{a36}',
  '//registry.example.org/:_authToken=«{h8}-{h4}-{h4}-{h4}-{h12}»',
  'https://«{h40}»:x-oauth-basic@github.com/acme/shop.git',
  ...each('https ftp postgres postgresql mysql jdbc:mysql mongodb mongodb+srv', '://app:«{a18}»@db.acme.org/shop'),
  ...each('xoxb xoxp xoxa xoxo xoxr', '-{d12}-{d13}-{a24}'),
  'xapp-1-{C11}-{d13}-{h64}',
  'https://hooks.slack.com/services/«T{C10}/B{C10}/{a24}»',
  'SG.{u22}.{u43}',
  'SG.{a22}.{a43}',
  '9«SG.{a22}.{a43}»',
  'x«sk-{a20}T3BlbkFJ{a20}»',
  '9«hf_{L34}»',
  ...each('shpat shpca shppa shpss', '_{h32}'),
  ...each('sk_live sk_test rk_live rk_test', '_{a24}'),
  ...each('ghp gho ghu ghs ghr', '_{a36}'),
  'github_pat_{a22}_{a59}',
  'glpat-{u20}',
  'glc_{b80}',
  'glsa_{a32}_{h8}',
  ...each('sk-proj sk-svcacct sk-admin', '-{u74}T3BlbkFJ{u74}'),
  'sk-{a20}T3BlbkFJ{a20}',
  'sk-ant-api03-{u93}AA',
  'gsk_{a52}',
  'hf_{L34}',
  'lin_api_{a40}',
  'ntn_{d11}{a35}',
  ...[120, 121, 122].map((length) => `ops_‹{"signInAddress":"acme.example","muk":"{a${length}}"}›`),
  ...each('hvs hvb hvr', '.{u140}'),
  'hvs.{u95}',
  ...each('vcp vci vca vcr vck', '_{a56}'),
  'dapi{h32}',
  'dapi{h32}-2',
  'dckr_pat_{u27}',
  'figd_{u40}',
  ...each('cfk cfut cfat', '_{a40}{h8}'),
  ...each('api auth client scim webhook other', '-{a12}CNTRL-{a32}').map((rest) => `tskey-${rest}`),
];

/** Made-up secrets of each family in secretlint's recommended preset. The same seed gives the same ones. */
export function peerFakes(seed) {
  let state = seed;
  const draw = (_, name, length) =>
    Array.from({ length }, () => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return ALPHABETS[name][Math.floor((state / 2 ** 32) * ALPHABETS[name].length)];
    }).join('');
  return TEMPLATES.map((template) => {
    const filled = template.replace(/\{([a-zA-Z])(\d+)\}/g, draw).replace(/‹(.*)›/, (_, plain) => btoa(plain));
    return { template, text: filled.replace(/[«»]/g, ''), secret: /«(.*)»/s.exec(filled)?.[1] ?? filled };
  });
}
