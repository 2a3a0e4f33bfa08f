/**
 * A kind, its prefixes (separated by spaces) and the pattern of what follows. `common` marks a prefix that also
 * occurs in ordinary words, so that it counts only at the start of one and before a random-looking body.
 */
export type TokenFormat = readonly [kind: string, prefixes: string, body: string, prefix?: 'common'];

// `x{20}x*` rather than `x{20,}`: V8 keeps a stack entry for each turn of a counted loop, and overflows on a long run.
function atLeast(characters: string): (length: number) => string {
  return (length) => `[${characters}]{${length}}[${characters}]*`;
}

const alphanumeric = atLeast(String.raw`A-Za-z\d`);
const word = atLeast(String.raw`\w`);
const urlSafe = atLeast(String.raw`\w-`);
const hex = atLeast(String.raw`\da-fA-F`);
const base64 = (length: number): string => `${atLeast(String.raw`\w+/-`)(length)}={0,2}`;
const dotted = (length: number): string => String.raw`${urlSafe(length)}(?:\.[\w-]+){0,4}`;

/** Tokens that their providers mark with a prefix. Lengths are lower bounds, since providers lengthen their tokens. */
export const TOKEN_FORMATS: readonly TokenFormat[] = [
  // Cloud and hosting
  ['aws-access-key', 'AKIA ASIA ABIA ACCA', String.raw`[A-Z\d]{16}(?![A-Z\d])`],
  ['aws-access-key', 'A3T', String.raw`[A-Z\d]{17}(?![A-Z\d])`],
  ['aws-session-token', 'IQoJb3JpZ2lu FwoGZXIvYXdz FQoGZXIvYXdz', base64(60)],
  ['aws-bedrock-key', 'ABSK bedrock-api-key-', base64(100)],
  ['google-api-key', 'AIza', urlSafe(35)],
  ['google-oauth-secret', 'GOCSPX-', urlSafe(24)],
  ['google-access-token', 'ya29.', String.raw`(?:[a-z]\.)?${dotted(30)}`],
  ['google-refresh-token', '1//0', urlSafe(40)],
  ['alibaba-access-key', 'LTAI', alphanumeric(12)],
  ['tencent-secret-id', 'AKID', alphanumeric(32)],
  ['digitalocean-token', 'dop_v1_ doo_v1_ dor_v1_', hex(64)],
  ['cloudflare-token', 'cfut_ cfat_ cfk_', alphanumeric(40)],
  ['heroku-token', 'HRKU-', urlSafe(36)],
  ['fly-token', 'fo1_ fm1a_ fm1r_ fm2_', base64(40)],
  ['vercel-token', 'vcp_ vci_ vca_ vcr_ vck_', `${urlSafe(56)}|${alphanumeric(20)}`],
  ['netlify-token', 'nfp_ nfc_ nfo_ nfu_ nfb_', alphanumeric(36)],
  ['render-key', 'rnd_', alphanumeric(24)],
  ['supabase-key', 'sbp_ sb_secret_', urlSafe(30)],
  ['planetscale-token', 'pscale_tkn_ pscale_pw_ pscale_oauth_', dotted(32)],
  ['neon-key', 'napi_', alphanumeric(48)],
  ['databricks-token', 'dapi', String.raw`${hex(32)}(?:-\d)?`],
  ['tailscale-key', 'tskey-api- tskey-auth- tskey-client- tskey-scim- tskey-webhook-', urlSafe(20)],
  ['tailscale-key', 'tskey-', String.raw`[a-z]{2,16}-[A-Za-z\d]{8,40}-${alphanumeric(16)}`],
  ['pulumi-token', 'pul-', hex(40)],
  ['openshift-token', 'sha256~', urlSafe(43)],
  // Secret stores
  ['vault-token', 'hvs. hvb. hvr.', urlSafe(24)],
  ['doppler-token', 'dp.pt. dp.st. dp.sa. dp.ct. dp.scim. dp.audit.', String.raw`(?:[\w-]{2,35}\.)?${word(40)}`],
  ['1password-token', 'ops_ey', base64(40)],
  ['age-key', 'AGE-SECRET-KEY-1', alphanumeric(58)],
  // Source hosting and CI
  ['github-token', 'ghp_ gho_ ghu_ ghs_ ghr_', String.raw`${word(20)}(?:[\w-]*\.[\w-]{20}[\w-]*\.[\w-]+)?`],
  ['github-fine-grained-token', 'github_pat_', word(40)],
  [
    'gitlab-token',
    'glpat- gloas- gldt- glrt- glrtr- glcbt- glptt- glft- glimt- glagent- glsoat- glffct- glwt-',
    dotted(20),
  ],
  ['gitlab-runner-token', 'GR1348941', urlSafe(20)],
  ['bitbucket-password', 'ATBB', String.raw`[A-Za-z\d]{28,36}(?![\w+/])`],
  ['atlassian-token', 'ATATT3 ATCTT3', String.raw`${urlSafe(40)}(?:=\w{8})?`],
  ['circleci-token', 'CCIPAT_ CCIPRJ_', word(40)],
  ['buildkite-token', 'bkua_ bkct_', dotted(40)],
  ['sonar-token', 'squ_ sqp_ sqa_', hex(40)],
  ['sourcegraph-token', 'sgp_', word(40)],
  // Registries
  ['npm-token', 'npm_', String.raw`${alphanumeric(36)}|\w{36}(?!\w)(?<=\d\w{0,35})`],
  ['pypi-token', 'pypi-Ag', urlSafe(50)],
  ['rubygems-key', 'rubygems_', hex(48)],
  ['nuget-key', 'oy2', String.raw`[a-z\d]{43}(?!\w)`, 'common'],
  ['crates-token', 'cio', String.raw`[A-Za-z\d]{32}(?!\w)`, 'common'],
  ['docker-token', 'dckr_pat_ dckr_oat_', urlSafe(27)],
  ['artifactory-token', 'AKCp cmVmdGtu', alphanumeric(56)],
  ['clojars-token', 'CLOJARS_', alphanumeric(60)],
  // Model providers
  ['anthropic-key', 'sk-ant-', urlSafe(20)],
  ['openrouter-key', 'sk-or-v1-', hex(32)],
  ['openai-key', 'sk-proj- sk-svcacct- sk-admin-', urlSafe(20)],
  ['cerebras-key', 'csk-', alphanumeric(40)],
  ['sk-key', 'sk-', urlSafe(20), 'common'],
  ['huggingface-token', 'hf_ api_org_', alphanumeric(34)],
  ['groq-key', 'gsk_', alphanumeric(40)],
  ['xai-key', 'xai-', alphanumeric(60)],
  ['perplexity-key', 'pplx-', alphanumeric(40)],
  ['replicate-token', 'r8_', alphanumeric(37)],
  ['nvidia-key', 'nvapi-', urlSafe(50)],
  ['langsmith-key', 'lsv2_pt_ lsv2_sk_', word(32)],
  ['pinecone-key', 'pcsk_', word(50)],
  ['tavily-key', 'tvly-', urlSafe(32)],
  // Payments and shops
  ['stripe-key', 'sk_live_ sk_test_ rk_live_ rk_test_ sk_org_', alphanumeric(16)],
  ['webhook-secret', 'whsec_', base64(24)],
  ['square-token', 'sq0atp- sq0csp-', urlSafe(22)],
  ['braintree-token', 'access_token$production$ access_token$sandbox$', String.raw`\w{16}\$${hex(32)}`],
  ['plaid-token', 'access-production- access-development- access-sandbox-', String.raw`[\da-f-]{36}`],
  ['razorpay-key', 'rzp_live_ rzp_test_', alphanumeric(14)],
  ['flutterwave-key', 'FLWSECK- FLWSECK_TEST-', `${hex(32)}(?:-X)?`],
  ['shopify-token', 'shpat_ shpca_ shppa_ shpss_', alphanumeric(32)],
  // Chat and mail
  ['slack-token', 'xoxa- xoxb- xoxc- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-', String.raw`(?=[\w-]{0,80}\d)${urlSafe(8)}`],
  ['twilio-key', 'SK', String.raw`[\da-f]{32}(?!\w)`, 'common'],
  ['sendgrid-key', 'SG.', String.raw`[\w-]{16,128}\.${urlSafe(16)}`],
  ['mailgun-key', 'key-', String.raw`[\da-f]{32}(?![\w.-])`, 'common'],
  ['brevo-key', 'xkeysib- xsmtpsib-', urlSafe(64)],
  ['resend-key', 're_', String.raw`[A-Za-z\d]{8}_${alphanumeric(24)}`],
  ['facebook-token', 'EAA', String.raw`${alphanumeric(90)}(?![\w+/=])`, 'common'],
  // Other services
  ['linear-key', 'lin_api_ lin_oauth_', word(32)],
  ['notion-token', 'ntn_', alphanumeric(40)],
  ['notion-token', 'secret_', String.raw`[A-Za-z\d]{43}(?!\w)`, 'common'],
  ['figma-token', 'figd_', urlSafe(30)],
  ['airtable-token', 'pat', String.raw`[A-Za-z\d]{14}\.${hex(64)}`],
  ['postman-key', 'PMAK-', `[0-9a-f]{24}-${hex(34)}`],
  ['sentry-token', 'sntrys_ sntryu_', String.raw`${base64(40)}(?:_[\w+/]+)?`],
  ['grafana-token', 'glc_ glsa_', base64(32)],
  ['new-relic-key', 'NRAK- NRII- NRAA-', urlSafe(27)],
  ['dynatrace-token', 'dt0c01. dt0s01.', String.raw`\w{24}\.${alphanumeric(64)}`],
  ['posthog-key', 'phx_', alphanumeric(40)],
  ['mapbox-token', 'sk.eyJ', dotted(30)],
  ['hubspot-token', 'pat-na1- pat-na2- pat-eu1-', String.raw`[\da-f-]{36}`],
];
