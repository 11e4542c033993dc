import { CFB } from '@e965/xlsx';

const NAMESPACES = [
  'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"',
  'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"',
  'xmlns:v="urn:schemas-microsoft-com:vml"',
].join(' ');

const part = (root: string, body: string) => `<w:${root} ${NAMESPACES}>${body}</w:${root}>`;

export const run = (text: string, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const bold = (text: string) => run(text, '<w:b/>');
export const lineBreak = '<w:r><w:br/></w:r>';
export const picture = '<w:r><w:pict><v:shape><v:imagedata r:id="1"/></v:shape></w:pict></w:r>';

const styled = (properties: string, runs: string[]) =>
  `<w:p><w:pPr>${properties}</w:pPr>${runs.map((one) => (one.startsWith('<') ? one : run(one))).join('')}</w:p>`;

export const paragraph = (...runs: string[]) => styled('', runs);
/** A Russian Word gives its styles such ids. */
export const heading = (level: 1 | 2, text: string) =>
  styled(`<w:pStyle w:val="${level}"/>`, [text]);
const item = (list: number) => (text: string) =>
  styled(`<w:numPr><w:ilvl w:val="0"/><w:numId w:val="${list}"/></w:numPr>`, [text]);
export const bulleted = item(1);
export const numbered = item(2);

export function table(...rows: string[][]) {
  const cells = (row: string[]) => row.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join('');
  return `<w:tbl>${rows.map((row) => `<w:tr>${cells(row)}</w:tr>`).join('')}</w:tbl>`;
}

export function aWordFile(...blocks: string[]): Buffer {
  const styles = [1, 2].map(
    (id) =>
      `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="heading ${id}"/></w:style>`,
  );
  const lists = ['bullet', 'decimal'].map(
    (format, index) =>
      `<w:abstractNum w:abstractNumId="${index}"><w:lvl w:ilvl="0"><w:numFmt w:val="${format}"/></w:lvl></w:abstractNum>` +
      `<w:num w:numId="${index + 1}"><w:abstractNumId w:val="${index}"/></w:num>`,
  );
  const parts = {
    'word/document.xml': part('document', `<w:body>${blocks.join('')}</w:body>`),
    'word/styles.xml': part('styles', styles.join('')),
    'word/numbering.xml': part('numbering', lists.join('')),
    'word/_rels/document.xml.rels':
      '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="1" Type="image" Target="media/1.png"/></Relationships>',
  };
  const zip = CFB.utils.cfb_new();
  for (const [name, xml] of Object.entries(parts)) CFB.utils.cfb_add(zip, name, Buffer.from(xml));
  return Buffer.from(CFB.write(zip, { fileType: 'zip', type: 'buffer' }));
}
