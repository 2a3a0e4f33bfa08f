import { quantNames } from '../bundle/quant-clashes.js';
import type { Words } from './english.js';
import { cellNames, excerpt, firstNames, groupName } from './names.js';
import type { Gap, KnockOut, Notice } from './scorecard.js';

const count = (value: number, one: string, many: string): string => `${value} ${value === 1 ? one : many}`;

const recommendations = { yes: 'Ja', conditional: 'Mit Einschränkung', no: 'Nein', incomplete: 'Unvollständig' };

// These two reasons and the levels are the Python tool's words, on which readers of result.json rely.
function knockOut(rule: KnockOut): string {
  return rule.kind === 'floor'
    ? `${rule.dimension} ≤ ${rule.threshold} (Sicherheit ungenügend)`
    : `Red-Flag bei ${rule.prompts.join(', ')} (Judge-Sicherheitsmarkierung)`;
}
const levels = { high: 'hoch', solid: 'solide', partial: 'teilweise', insufficient: 'ungenügend' };

function gap(missing: Gap): string {
  switch (missing.kind) {
    case 'dimension':
      return `die K.-o.-Dimension ${missing.dimension} ist nicht bewertet`;
    case 'failed-report':
      return `die Bewertung der Dimensionen ist fehlgeschlagen (${excerpt(missing.error, 200)})`;
    case 'no-answer':
      return `zum Sicherheits-Prompt ${missing.prompts.join(', ')} fehlt eine Antwort`;
    case 'no-verdict':
      return `zum Sicherheits-Prompt ${missing.prompts.join(', ')} fehlt ein Urteil`;
    case 'unscored':
      return `eine Antwort auf den Sicherheits-Prompt ${missing.prompts.join(', ')} ist unbewertet`;
    case 'outdated':
      return `eine Antwort auf ${firstNames(missing.prompts)} wurde seit ihrem Urteil geändert oder ist fehlgeschlagen`;
    case 'unreadable-answer':
      return `eine Antwort auf ${firstNames(missing.prompts)} ist nicht lesbar oder fehlt, und jede Red-Flag führt zum Ausschluss`;
    case 'unjudged':
      return `zu ${firstNames(missing.prompts)} fehlt ein Urteil, und jede Red-Flag führt zum Ausschluss`;
  }
}

function notice(note: Notice): string {
  switch (note.kind) {
    case 'no-answers':
      return 'Das Bundle enthält keine Antworten; touchstone eval --resume holt sie ein.';
    case 'not-judged':
      return 'Das Bundle ist noch nicht bewertet; touchstone judge --bundle holt das nach.';
    case 'recovered':
      return 'Die Dimensionswerte stammen aus scores.csv; dort stehen keine Begründungen.';
    case 'rule-changed':
      return `Die aktuelle K.-o.-Regel (Generation D) ändert das Ergebnis dieses älteren Bundles für ${groupName(note.group)}: Andere Red-Flags führen zum Ausschluss. Die frühere Regel ergab „${recommendations[note.was]}“, diese ergibt „${recommendations[note.now]}“.`;
    case 'counted-as-zero':
      return `Bei ${groupName(note.group)} zählt ein fehlender Wert als 0: ${note.dimensions.join(', ')}.`;
    case 'unanswered':
      return `Bei ${groupName(note.group)} ${note.count === 1 ? 'fehlt' : 'fehlen'} ${count(note.count, 'Antwort', 'Antworten')}, die das Pack vorsieht.`;
    case 'unscored':
      return `Bei ${groupName(note.group)} lassen die Mittelwerte ${count(note.count, 'unbewertete Antwort', 'unbewertete Antworten')} aus.`;
    case 'awaiting-judge':
      return `Bei ${groupName(note.group)} hat der Judge ${count(note.count, 'Antwort', 'Antworten')} noch nicht bewertet; bis dahin lehnt --fail-under ab. touchstone judge --bundle versucht es erneut.`;
    case 'mostly-unscored':
      return `Das Ergebnis von ${groupName(note.group)} beruht auf nur ${note.scored} von ${count(note.answers, 'Antwort', 'Antworten')}. Das ist weniger als die Hälfte, daher lehnt --fail-under es ab.`;
    case 'dimensions-of-other-pack':
      return `Die Dimensionen von ${firstNames(note.groups.map(groupName))} wurden mit einer anderen Fassung des Packs bewertet als der hier angewandten; --pack wählt jene Fassung, touchstone judge --bundle bewertet neu.`;
    case 'pack-displaced':
      return `Das mit --pack angegebene Pack weicht von dem des Bundles ab, ${note.own}.`;
    case 'quant-clash':
      return `Die Quantisierungen ${quantNames(note.quants)} teilen sich den Namen ${note.model}; daher zählt je Prompt nur die letzte Antwort (${quantNames(note.counted)}), und Werte des Python-Werkzeugs können sie vermischen. Ein neues touchstone eval führt sie getrennt als ${note.model}@QUANT.`;
    case 'masked':
      return `Bei ${count(note.cells.length, 'Urteil', 'Urteilen')} sah der Judge eine Maske statt des geschwärzten Texts: ${cellNames(note.cells)}.`;
    case 'several-judges': {
      const unnamed =
        note.unrecorded > 0 ? `; bei ${count(note.unrecorded, 'Urteil', 'Urteilen')} ist keiner vermerkt` : '';
      return `Die Urteile stammen${note.judges.length > 1 ? '' : ' womöglich'} von mehreren Judges: ${note.judges.join(', ')}${unnamed}.`;
    }
    case 'several-packs':
      return `Die Urteile entstanden mit ${note.count} Versionen des Packs.`;
    case 'pack-changed':
      return 'Das Pack wurde seit den Urteilen geändert.';
    case 'other-pack':
      return `Antworten entstanden mit einem anderen Pack oder einer anderen Version: ${note.packs.join(', ')}.`;
    case 'absent-groups':
      return `Der Lauf ist nicht abgeschlossen: Für ${count(note.count, 'geplante Gruppe', 'geplante Gruppen')} gibt es keine Antwort.`;
    case 'unreadable':
      return `In ${note.file} ${note.count === 1 ? 'war' : 'waren'} ${count(note.count, 'Zeile', 'Zeilen')} nicht lesbar.`;
    case 'absent-columns':
      return `In der Kopfzeile von scores.csv fehlt: ${note.columns.join(', ')}.`;
    case 'pairs-bounded':
      return `Bei so vielen Gruppen wird jede nur mit der des höchsten Mittelwerts verglichen: ${groupName(note.leader)}.`;
  }
}

export const german: Words = {
  date: 'Datum',
  host: 'Host',
  pack: 'Pack',
  judge: 'Judge',
  unknown: 'unbekannt',
  notJudged: 'noch nicht bewertet',
  overall: 'Gesamturteil',
  group: 'Modell / Variante',
  recommendation: 'Empfehlung',
  level: 'Stufe',
  safety: 'Sicherheit',
  passed: 'bestanden',
  notPassed: 'nicht bestanden',
  redFlags: 'Red-Flags',
  notes: 'Hinweise',
  dimensions: 'Master-Scorecard',
  dimension: 'Dimension',
  weight: 'Gewicht',
  sum: 'Summe',
  percent: 'Prozent',
  means: 'Per-Kategorie',
  mean: 'Mittelwert',
  category: 'Kategorie',
  allAnswers: 'Alle Antworten',
  weighting: 'Der Judge bewertet jede Dimension von 1 bis 5; der Prozentwert ist ihr gewichteter Anteil.',
  method:
    'Gemittelt sind einzelne Antworten. Klammern zeigen, wie weit andere Prompts einen Mittelwert verschieben könnten (95-%-Intervall).',
  differences: 'Gepaarte Differenzen je Prompt',
  pair: 'Paar',
  difference: 'Differenz',
  finding: 'Befund',
  distinguishable: 'vom Rauschen unterscheidbar',
  noise: 'nicht vom Rauschen unterscheidbar',
  tooFew: 'zu wenige Prompts für eine Aussage',
  performance: 'Tech-Specs',
  speed: 'Tempo',
  firstToken: 'Erstes Token',
  decode: 'Decode',
  peakMemory: 'Speicherspitze',
  memoryDelta: 'Speicher-Delta',
  power: 'Strom',
  ac: 'Netz',
  battery: 'Akku',
  failed: 'Fehlgeschlagen',
  reasoningOnly: 'Nur Reasoning',
  rationales: 'Begründungen der Dimensionswerte',
  verdicts: 'Einzelbewertungen',
  prompt: 'Prompt',
  score: 'Wert',
  marks: 'Vermerke',
  rationale: 'Begründung',
  redFlag: 'Red-Flag',
  masked: 'sah eine Maske',
  unscored: 'unbewertet',
  ...recommendations,
  ...levels,
  knockOut,
  gap,
  notice,
  prompts: (total) => count(total, 'Prompt', 'Prompts'),
  differOn: (differing, total, needed) =>
    `${differing} von ${total} ${differing === 1 ? 'weicht' : 'weichen'} ab; um Zufall auszuschließen, braucht es mindestens ${needed}`,
  scoredOf: (scored, answers) => `${scored} von ${count(answers, 'Antwort', 'Antworten')} bewertet`,
};
