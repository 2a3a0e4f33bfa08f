/** A made-up secret. `text` holds `secret` in the setting that it needs, and redaction masks it as `kind`. */
export interface FakeSecret {
  readonly kind: string;
  readonly text: string;
  readonly secret: string;
}

const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LOWER = UPPER.toLowerCase();
const DIGITS = '0123456789';

/** In a template, `{a36}` stands for 36 characters from alphabet `a`. */
const ALPHABETS: Readonly<Record<string, string>> = {
  a: UPPER + LOWER + DIGITS,
  b: `${UPPER}${LOWER}${DIGITS}+/`,
  u: `${UPPER}${LOWER}${DIGITS}_-`,
  h: `${DIGITS}abcdef`,
  d: DIGITS,
  l: LOWER + DIGITS,
  w: LOWER,
  C: `${UPPER}234567`,
};

const UUID = '{h8}-{h4}-{h4}-{h4}-{h12}';
const PEM_LABEL = 'PRIVATE KEY';

/** Where a template holds more than the secret, « and » enclose the secret. */
const TEMPLATES: Readonly<Record<string, string>> = {
  'aws-access-key': 'AKIA{C16}',
  'aws-session-token': 'IQoJb3JpZ2lu{b300}',
  'aws-bedrock-key': 'ABSK{b127}=',
  'google-api-key': 'AIza{u35}',
  'google-oauth-secret': 'GOCSPX-{u28}',
  'google-access-token': 'ya29.{u160}',
  'google-refresh-token': '1//0{u99}',
  'azure-client-secret': '{a3}8Q~{u34}',
  'alibaba-access-key': 'LTAI5t{a18}',
  'tencent-secret-id': 'AKID{a32}',
  'digitalocean-token': 'dop_v1_{h64}',
  'cloudflare-token': 'cfut_{a48}',
  'heroku-token': 'HRKU-{u60}',
  'fly-token': 'fm2_{b120}',
  'vercel-token': 'vcp_{u56}',
  'netlify-token': 'nfp_{a36}',
  'render-key': 'rnd_{a28}',
  'supabase-key': 'sbp_{h40}',
  'planetscale-token': 'pscale_tkn_{u43}',
  'neon-key': 'napi_{l64}',
  'databricks-token': 'dapi{h32}',
  'tailscale-key': 'tskey-auth-{a12}CNTRL-{a32}',
  'pulumi-token': 'pul-{h40}',
  'terraform-token': '{a14}.atlasv1.{a67}',
  'openshift-token': 'sha256~{u43}',
  'vault-token': 'hvs.{u95}',
  'doppler-token': 'dp.st.dev.{a43}',
  '1password-token': 'ops_eyJ{a250}',
  'age-key': 'AGE-SECRET-KEY-1{C58}',
  'github-token': 'ghp_{a36}',
  'github-fine-grained-token': 'github_pat_{a22}_{a59}',
  'gitlab-token': 'glpat-{u20}',
  'gitlab-runner-token': 'GR1348941{u20}',
  'bitbucket-password': 'ATBB{a32}',
  'atlassian-token': 'ATATT3{u177}={C8}',
  'circleci-token': 'CCIPAT_{a22}_{h40}',
  'buildkite-token': 'bkua_{h40}',
  'sonar-token': 'squ_{h40}',
  'sourcegraph-token': 'sgp_{h16}_{h40}',
  'npm-token': 'npm_{a36}',
  'pypi-token': 'pypi-AgEIcHlwaS5vcmc{u140}',
  'rubygems-key': 'rubygems_{h48}',
  'nuget-key': 'oy2{l43}',
  'crates-token': 'cio{a32}',
  'docker-token': 'dckr_pat_{u27}',
  'artifactory-token': 'AKCp{a69}',
  'clojars-token': 'CLOJARS_{h60}',
  'anthropic-key': 'sk-ant-api03-{u93}AA',
  'openrouter-key': 'sk-or-v1-{h64}',
  'openai-key': 'sk-proj-{u74}T3BlbkFJ{u74}',
  'sk-key': 'sk-{a48}',
  'huggingface-token': 'hf_{w34}',
  'groq-key': 'gsk_{a52}',
  'xai-key': 'xai-{a80}',
  'perplexity-key': 'pplx-{a48}',
  'replicate-token': 'r8_{a37}',
  'cerebras-key': 'csk-{l48}',
  'nvidia-key': 'nvapi-{u64}',
  'langsmith-key': 'lsv2_pt_{h32}_{h10}',
  'pinecone-key': 'pcsk_{a6}_{a63}',
  'tavily-key': 'tvly-dev-{a32}',
  'stripe-key': 'sk_live_{a99}',
  'webhook-secret': 'whsec_{a32}',
  'square-token': 'sq0csp-{u43}',
  'braintree-token': ['access_token', 'production', '{l16}', '{h32}'].join('$'),
  'plaid-token': `access-production-${UUID}`,
  'razorpay-key': 'rzp_live_{a14}',
  'flutterwave-key': 'FLWSECK-{h32}-X',
  'shopify-token': 'shpat_{h32}',
  'slack-token': 'xoxb-{d12}-{d13}-{a24}',
  'slack-webhook': 'https://hooks.slack.com/services/«T{C10}/B{C10}/{a24}»',
  'discord-token': 'MT{a24}.G{u5}.{u38}',
  'discord-webhook': 'https://discord.com/api/webhooks/{d19}/«{u68}»',
  'teams-webhook': `https://acme.webhook.office.com/webhookb2/«${UUID}@${UUID}/IncomingWebhook/{h32}/${UUID}»`,
  'telegram-token': '{d10}:AA{u33}',
  'twilio-key': 'SK{h32}',
  'sendgrid-key': 'SG.{u22}.{u43}',
  'mailgun-key': 'key-{h32}',
  'mailchimp-key': '{h32}-us14',
  'brevo-key': 'xkeysib-{h64}-{a16}',
  'resend-key': 're_{a8}_{a24}',
  'facebook-token': 'EAA{a180}',
  'linear-key': 'lin_api_{a40}',
  'notion-token': 'ntn_{d11}{a35}',
  'figma-token': 'figd_{u40}',
  'airtable-token': 'pat{a14}.{h64}',
  'postman-key': 'PMAK-{h24}-{h34}',
  'sentry-token': 'sntryu_{h64}',
  'grafana-token': 'glsa_{a32}_{h8}',
  'new-relic-key': 'NRAK-{C27}',
  'dynatrace-token': 'dt0c01.{C24}.{C64}',
  'posthog-key': 'phx_{a47}',
  'mapbox-token': 'sk.eyJ{a60}.{u22}',
  'hubspot-token': `pat-na1-${UUID}`,
  'azure-key': '{a52}JQQJ99{a26}',
  'yandex-key': 'AQVN{u36}',
  'scalingo-token': 'tk-us-{u48}',
  'deno-token': 'ddp_{a36}',
  'akamai-token': 'akab-{l16}-{l16}',
  'aiven-password': 'AVNS_{u19}',
  'mongodb-secret': 'mdb_sa_sk_{u40}',
  'astra-token': 'AstraCS:{w24}:{h64}',
  'clickhouse-secret': '4b1d{a38}',
  'confluent-secret': 'cflt{b60}',
  'defined-networking-key': 'dnkey-{C26}-{C52}',
  'docker-swarm-token': 'SWMTKN-1-{l50}-{l25}',
  'portainer-token': 'ptr_{b43}=',
  'daytona-key': 'dtn_{h64}',
  'cast-ai-key': 'castai_v1_{h64}_{h8}',
  'infracost-key': 'ico-{a32}',
  '1password-secret-key': 'A3-{C6}-{C6}-{C5}-{C5}-{C5}-{C5}',
  'authress-key': 'sc_{a12}.{a4}.acc-{l12}.{a64}',
  'bitbucket-token': 'BBDC-{b44}',
  'harness-token': 'pat.{u22}.{h24}.{a20}',
  'octopus-key': 'API-{C26}',
  'prefect-key': 'pnu_{a36}',
  'trigger-key': 'tr_prod_{a20}',
  'inngest-key': 'signkey-prod-{h64}',
  'endor-key': 'endr+{a16}',
  'elevenlabs-key': 'sk_{h48}',
  'fireworks-key': 'fw_{a24}',
  'together-key': 'tgp_v1_{u43}',
  'jina-key': 'jina_{h32}{u28}',
  'voyage-key': 'pa-{u43}',
  'llama-cloud-key': 'llx-{a48}',
  'runpod-key': 'rpa_{a46}',
  'wandb-key': 'wandb_v1_{a27}_{a49}',
  'e2b-key': 'e2b_{h40}',
  'firecrawl-key': 'fc-{h32}',
  'browserbase-key': 'bb_live_{u27}',
  'apify-token': 'apify_api_{a36}',
  'paddle-key': 'pdl_live_apikey_{l26}_{a22}_{a3}',
  'polar-token': 'polar_oat_{a43}',
  'mercado-pago-token': 'APP_USR-{d16}-{d6}-{h32}-{d9}',
  'wave-token': 'wave_sn_prod_{u60}',
  'ramp-secret': 'ramp_sec_{a48}',
  'robinhood-key': `rh-api-${UUID}`,
  'duffel-token': 'duffel_live_{u43}',
  'easypost-key': 'EZAK{a54}',
  'shippo-token': 'shippo_live_{h40}',
  'lob-key': 'live_{h35}',
  'gocardless-token': 'live_{u40}',
  'twitter-token': `${'A'.repeat(21)}{a38}={a50}`,
  'matrix-token': 'syt_{a8}_{w20}_{a6}',
  'mailersend-token': 'mlsn.{h64}',
  'firebase-server-key': 'AAAA{u7}:APA91b{u134}',
  'contentful-token': 'CFPAT-{u43}',
  'dropbox-token': 'sl.{u136}',
  'adobe-secret': 'p8e-{a32}',
  'frame-io-token': 'fio-u-{u64}',
  'typeform-token': 'tfp_{a44}_{a14}',
  'readme-key': 'rdme_{l70}',
  'intra42-secret': 's-s4t2ud-{h64}',
  'settlemint-token': 'sm_pat_{a16}',
  'launchdarkly-key': `sdk-${UUID}`,
  'salesforce-token': '00D{a12}!{a96}',
  'adafruit-key': 'aio_{a28}',
  'rootly-key': 'rootly_{h64}',
  'firehydrant-key': 'fhb-{h32}',
  'nightfall-key': 'NF-{a32}',
  'ubidots-token': 'BBFF-{a30}',
  'voiceflow-key': 'VF.DM.{h24}.{a16}',
  'riot-key': `RGAPI-${UUID}`,
  'maxmind-key': '{a6}_{a29}_mmk',
  'zapier-webhook': 'https://hooks.zapier.com/hooks/catch/«{d8}/{l7}»',
  'private-key': `-----BEGIN ${PEM_LABEL}-----\n«${'{b64}\n'.repeat(6)}{b22}==»\n-----END ${PEM_LABEL}-----`,
  jwt: 'eyJ{a33}.eyJ{a70}.{u43}',
  'url-password': 'postgres://app:«{a18}»@db.internal:5432/shop',
  authorization: 'Authorization: Bearer «{a40}»',
  cookie: 'Cookie: sid=«{a32}»; theme=dark',
  password: 'DB_PASSWORD=«{a16}»',
  secret: '"client_secret": "«{a40}»"',
  user: '/home/«{w9}»/project',
  email: '{w7}.{w6}@{w8}.com',
  'password-hash': ['', '2b', '12', '{a53}'].join('$'),
};

/** Makes a function that fills templates, such as `ghp_{a36}`. The same seed gives the same characters. */
export function templateFiller(seed: number): (template: string) => string {
  let state = seed;
  const draw = (_: string, name: string, length: string): string => {
    const alphabet = ALPHABETS[name] ?? '';
    return Array.from({ length: Number(length) }, () => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return alphabet[Math.floor((state / 2 ** 32) * alphabet.length)];
    }).join('');
  };
  return (template) => template.replace(/\{([a-zC])(\d+)\}/g, draw);
}

/** One fake of each family. The same seed gives the same fakes. */
export function fakeSecrets(seed = 1): FakeSecret[] {
  const fill = templateFiller(seed);
  return Object.entries(TEMPLATES).map(([kind, template]) => {
    const filled = fill(template);
    return { kind, text: filled.replace(/[«»]/g, ''), secret: /«(.*)»/s.exec(filled)?.[1] ?? filled };
  });
}

/** The fake of one family, such as `github-token`. */
export function fakeSecret(kind: string, seed = 1): FakeSecret {
  const fake = fakeSecrets(seed).find((candidate) => candidate.kind === kind);
  if (!fake) throw new Error(`There is no fake secret of the kind "${kind}".`);
  return fake;
}
