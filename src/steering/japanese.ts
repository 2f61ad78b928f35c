// The common Japanese forms of a rule, put into the English that the readers know. Any other form stays as it is.
import { maskCode, replaceInProse } from './code-spans';
import { hasException } from './qualifiers';

const JAPANESE = /[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]/u;
const NOT = '(?:ない(?:こと|でください|で下さい|で|ようにする|ようにしてください)?|ません)';
const MUST_NOT = '(?:は(?:いけない|いけません|ならない|なりません|だめ|ダメ))';
const FORBIDDEN = '(?:[はをも]?(?:絶対に?|一切|全面)?(?:禁止|厳禁|不可|NG)(?:です|する|します|とする)?)';
const doing = (noun: string) =>
  `(?:${noun}) ?(?:[はを]?(?:し${NOT}|して${MUST_NOT}|行わ${NOT}|せず)|(?:する(?:こと|の))?${FORBIDDEN})`;

const VERBS: [english: string, forms: string][] = [
  ['force-push', doing('force[- ]?push|強制プッシュ|強制push|フォースプッシュ')],
  ['commit or push', doing('(?:コミット|commit)(?:・|/|や|、)(?:プッシュ|push)')],
  [
    'edit',
    `${doing('編集|変更|修正|改変')}|(?:触ら|触れ|書き換え|いじら)${NOT}|(?:触って|触れて|書き換えて)${MUST_NOT}`,
  ],
  ['delete', `${doing('削除')}|消さ${NOT}`],
  ['use', `${doing('使用|利用')}|(?:使わ|残さ)${NOT}|使って${MUST_NOT}|使わず`],
  ['run', doing('実行')],
  ['create', `${doing('作成|追加')}|(?:作ら|置か)${NOT}`],
  ['commit', doing('コミット|commit')],
  ['push', doing('プッシュ|push')],
  ['work', doing('作業')],
  ['skip', doing('スキップ|無効化')],
  ['', FORBIDDEN],
];
const FORMS = VERBS.map(
  ([verb, forms]) =>
    [
      verb,
      new RegExp(
        `^(.*?) ?(?:への|での|へは|には|では|[をはのにへで])? ?(?:絶対に?|決して|一切)?(直接?の?|手動で?の?|手で)? ?(?:${forms})$`,
        'i',
      ),
    ] as const,
);
const USES =
  /^(?:パッケージ(?:マネージャー?|管理)(?:に?は|として|:) ?)?(?:必ず|常に)? ?(\S+) ?(?:のみ)?を?(?:必ず)?(?:使う|使用|利用|使って)(?:する|します|して)?(?:こと|ください)?$/;

const NOUNS: [RegExp, string][] = [
  [/(?:既存|適用済み)の?マイグレーション(?:ファイル)?/g, 'existing migrations'],
  [/マイグレーション(?:ファイル)?/g, 'migrations'],
  [/ロックファイル/g, 'lock files'],
  [/デフォルトエクスポート/g, 'default exports'],
  [/^テスト(?:コード|ケース)?$/g, 'tests'],
  [/ ?型$/g, ' type'],
  [/ ?ブランチ/g, ' branch'],
  [
    / ?(?:ディレクトリ|フォルダ)?(?:配下|以下|内)?(?:のファイル)?$| ?(?:ファイル|コマンド|文)$|^(?:絶対に?|決して)/g,
    '',
  ],
  [/ ?(?:や|と|・|、|および|または) ?/g, ' or '],
];

export function inEnglish(sentence: string): string {
  if (!JAPANESE.test(maskCode(sentence)) || hasException(sentence)) return sentence;
  const text = sentence.normalize('NFKC').replace(/^禁止: ([^(。]*?)(?:する(?:こと)?)? ?(?=[(。]|$)/, '$1禁止');
  return replaceInProse(text, /[。()]|(?<=使わず)|(?<=ず|ないで|使用し|禁止)、| [-—–] |(?<!パッケージ\S*): /g, '\0')
    .split('\0')
    .map((clause) => translated(clause.trim()))
    .join('; ');
}

function translated(clause: string): string {
  const tool = USES.exec(clause)?.[1];
  if (tool) return `use ${tool.replace(/(?:のみ)?を$/, '')}`;
  for (const [verb, form] of FORMS) {
    const [whole, said = '', manner] = form.exec(clause) ?? [];
    if (!whole) continue;
    const object = NOUNS.reduce((text, [noun, english]) => replaceInProse(text, noun, english), said).trim();
    // What is left untranslated may be a condition on all the rest.
    if (JAPANESE.test(maskCode(object))) return clause;
    const isBranch = /commit|push|work/.test(verb) && /^`?(?:main|master|develop)\b/.test(object);
    return ['never', verb, isBranch && 'to', object, manner && 'by hand'].filter(Boolean).join(' ');
  }
  return clause;
}
