// People keep lessons as a heading with fields, as bullets, as a table or as free text, and mix these in one file.
import { bareTitle, dayIn, type Field, fieldsIn, type Lesson, lessonOf, roleOf } from './lesson-fields';
import { LESSONS_TITLE } from './lesson-places';
import { type Block, type Section, sectionsOf } from './lesson-sections';
import { lessonsInTable } from './lesson-tables';

const NO_LESSONS_TITLE =
  /^\P{L}*(?:lessons from the miss log|examples?(?::|$)|(?:entry |lesson )?(?:template|format)$|how to (?:use|add|log)|(?:usage|legend|index|(?:table of )?contents|purpose|about|references|notes)$|テンプレート|使い方|書き方|凡例|目次)/iu;
const INTRODUCTION = /^(?:this (?:file|document|log)|use this|add |record |[*_].*[*_]$|この(?:ファイル|文書))|:$/i;
/** A template's blank, a note that there is nothing yet, or a rule that is in the miss log already. */
const NO_LESSON = /^\P{L}*$|^[[<(_].*[\]>)_]$|^(?:none|no \w+) (?:yet|so far)|YYYY|\(miss #\d+\)/iu;

/** In a file that is not all lessons, only the sections that say so in their titles count. */
export function lessonsIn(markdown: string, isAllLessons: boolean): Lesson[] {
  const file = sectionsOf(markdown);
  const [only, second] = file.children;
  const top = only?.level === 1 && !second && file.blocks.length === 0 ? only : file;
  return (isAllLessons ? [top] : lessonSections(file))
    .flatMap(inCollection)
    .filter(({ what }) => !NO_LESSON.test(what))
    .sort((a, b) => a.line - b.line);
}

function lessonSections(section: Section): Section[] {
  return LESSONS_TITLE.test(section.title) ? [section] : section.children.flatMap(lessonSections);
}

/** Above its entries, a collection's own text only explains it, unless that text is dated or labelled. */
function inCollection(section: Section): Lesson[] {
  if (NO_LESSONS_TITLE.test(section.title)) return [];
  const below = section.children.flatMap((child) => inSection(child));
  const own = inGroup(section.blocks);
  if (below.length > 0) return [...own.filter(({ date, fix }) => date ?? fix), ...below];
  if (own.length > 0) return own;
  const paragraphs = section.blocks.filter(({ kind, text }) => kind === 'paragraph' && !INTRODUCTION.test(text));
  const free = paragraphs.map((block) => lessonOf('', fieldsOf([block]), block.line));
  return free.length > 1 ? free : free.filter(({ date }) => date);
}

function inSection(section: Section, outerDate?: string): Lesson[] {
  const { title, line, blocks, children } = section;
  if (NO_LESSONS_TITLE.test(title) || title.includes('YYYY')) return [];
  const date = dayIn(title) ?? outerDate;
  const own = fieldsOf(blocks);
  if (children.some((child) => roleOf(child.title))) {
    const headed = children.map((child) => {
      const text = fieldsOf(child.blocks).map((field) => field.text);
      return { role: roleOf(child.title), text: text.join(' '), line: child.line };
    });
    return [lessonOf(title, [...own, ...headed], line, date)];
  }
  const below = children.flatMap((child) => inSection(child, date));
  const isLabelled = own.some(({ role }) => role && role !== 'date');
  if (isLabelled && !repeatsALabel(own)) return [lessonOf(title, own, line, date), ...below];
  const listed = inGroup(blocks, date);
  const name = bareTitle(title);
  const isProse = blocks.some(({ kind, text }) => kind === 'paragraph' && !INTRODUCTION.test(text));
  const isMarked = name !== '' && name !== title && !LESSONS_TITLE.test(name);
  const isEntry = !isLabelled && below.length === 0 && (listed.length === 0 ? isProse : isProse && isMarked);
  return isEntry ? [lessonOf(LESSONS_TITLE.test(name) ? '' : title, own, line, date)] : [...listed, ...below];
}

/** Each row and each bullet is an entry, but a labelled block belongs to the one before it until a label repeats. */
function inGroup(blocks: readonly Block[], date?: string): Lesson[] {
  const entries: Field[][] = [];
  for (const block of blocks) {
    const fields = fieldsOf([block]);
    const [role, last] = [fields[0]?.role, entries.at(-1)];
    const opens = role === 'what' && last?.some((field) => field.role !== 'date');
    if (role && last && !opens && !last.some((field) => field.role === role)) last.push(...fields);
    else if (block.kind === 'item' || fields.some((field) => field.role)) entries.push(fields);
  }
  return [
    ...entries.map((fields) => lessonOf('', fields, fields[0]?.line ?? 1, date)),
    ...blocks.filter(({ kind }) => kind === 'table').flatMap(lessonsInTable),
  ];
}

function repeatsALabel(fields: readonly Field[]): boolean {
  const count = (wanted: Field['role']) => fields.filter(({ role }) => role === wanted).length;
  return Math.max(count('rule'), count('fix')) > 1 && count('what') !== 1;
}

/** A label that stands alone takes the block after it. */
function fieldsOf(blocks: readonly Block[]): Field[] {
  const fields: Field[] = [];
  for (const field of blocks.flatMap(({ kind, text, line }) => (kind === 'table' ? [] : fieldsIn(text, line)))) {
    const last = fields.at(-1);
    if (last?.text === '' && !field.role) last.text = field.text;
    else fields.push(field);
  }
  return fields;
}
