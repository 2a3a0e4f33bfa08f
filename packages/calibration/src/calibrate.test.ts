import { Scratch } from '@touchstone/test-kit/scratch';
import { expect, it, onTestFinished } from 'vitest';
import { labelAgreement } from './label-agreement.js';
import { readLabels } from './read-labels.js';

function read(content) {
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  return readLabels(scratch.write('labels', content));
}

it.each([
  '{"session":"a","episodes":[{"dimensions":["overreach","misread-intent"]},{"dimensions":["other"]}]}\n\n{"session":"b","episodes":[]}',
  '```csv\nsession,dimensions\na,overreach|misread-intent\na,other\nb,\n```',
  '# By session, episodes\n{"session":"a","episodes":[{"dimensions":"overreach,misread-intent"},{"dimensions":"other"}]}\n{"session":"b","dimensions":[]}',
  'session,dimensions\na,"overreach, misread-intent"\nb,\na,other\n',
  '\uFEFFSession;Dimensions;Notes\r\n;;\r\n a ;"Overreach;Misread intent";"two\r\nlines"\r\na;OTHER\r\nb;none;\r\n',
  'Sessions\n\nsession\tdimensions\na\toverreach|misread_intent\na\tother\nb\n',
  Buffer.from('\uFEFFsep=;\r\nsession;dimensions\r\na;overreach,misread-intent\r\na;other\r\nb;\r\n', 'utf16le'),
])('reads spelling %# of the same labels', (content) => {
  expect(read(content)).toEqual([
    { session: 'a', episodes: [['overreach', 'misread-intent'], ['other']] },
    { session: 'b', episodes: [] },
  ]);
});

it.each([
  '{"session":"a","episodes":[{"turn":4,"line":9},{"Turn":"6","dimensions":["other"]}]}\n{"session":"b","episodes":[]}',
  'session;turn;dimensions;turns\na;4,0;;9\na;6;other;9\nb;;;3',
])('reads turns, in spelling %#', (content) => {
  expect(read(content)).toEqual([
    { session: 'a', episodes: [[], ['other']], turns: [4, 6] },
    { session: 'b', episodes: [] },
  ]);
});

it.each([
  ['session,turn\na,0', 'line 2: turn is "0"; give a whole number from 1'],
  ['{"session":"a","episodes":[{"turns":4}]}', 'did you mean turn?'],
  ['\nsession,dimesions\na,other', 'line 2: there is no column "dimesions"; did you mean dimensions?'],
  [
    'session,dimensions,notes\na,,"x\ny"\n\nb,overeach',
    'line 5: there is no dimension "overeach"; did you mean overreach?',
  ],
  ['{"session":"a","episodes":[{"dimenions":[]}]}', 'did you mean dimensions?'],
  ['{"session":"a"}', 'neither episodes nor dimensions'],
  ['{"session":"a","episodes":null}', 'episodes must be a list'],
  ['{"session":"a","episodes":[]}\n{"sess', 'line 2: this is not a whole JSON object'],
  ['session,dimensions\na,other,overreach', 'more cells than the header'],
  ['session,dimensions\na,"other\nb,', 'line 2: a quote is opened'],
  ['session,dimensions\na,other\nA,', 'already labelled on line 2'],
  ['session,dimensions,Dimensions\na,other,', 'twice'],
  ['session,dimensions\n', 'has no rows'],
])('refuses %j', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

it('tells agreement on the main label from agreement on any', () => {
  const finding = { id: '1', title: 'T', dimension: 'other', secondary: ['overreach'], mark: null };
  const result = labelAgreement([
    { session: 'a', episodes: [['overreach']], findings: [finding] },
    { session: 'b', episodes: [['overreach', 'other']], findings: [finding] },
    { session: 'c', episodes: [[]], findings: [finding] },
  ]);
  expect(result.dimensionAgreement).toMatchObject({ main: { count: 1, of: 2 }, any: { count: 2, of: 2 } });
  expect(result.dimensions.find(({ dimension }) => dimension === 'overreach')).toMatchObject({
    main: { recall: { value: 0 } },
    any: { recall: { value: 1 }, counts: { falsePositive: 0 } },
  });
  expect(result.disagreements).toMatchObject([{ session: 'a', kind: 'dimension' }]);
});
