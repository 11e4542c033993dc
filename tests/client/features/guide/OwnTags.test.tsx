import { screen, within } from '@testing-library/react';
import { tagsFault, tagsOf } from '../../../../src/client/features/guide/knowledge/record-draft';
import { renderApp } from '../../../support/dom/render-app';

const SLOW = { timeout: 20_000 };
const field = (name: string) => screen.getByRole('textbox', { name });
const button = (name: string) => screen.getByRole('button', { name });

async function editDelivery(setting: 'basic' | 'extended') {
  const { user } = renderApp(setting, '/guide');
  const name = 'Редактировать запись «Условия доставки»';
  await user.click(await screen.findByRole('button', { name }, SLOW));
  return user;
}

test('typed tags take a known spelling, and count once', () => {
  expect(tagsOf({ tags: ['Ёлки'], typedTags: ' доставка, елки,, Опт, опт' })).toEqual([
    'Ёлки',
    'Доставка',
    'Опт',
  ]);
});

test('a record takes twenty tags', () => {
  const tags = Array.from({ length: 20 }, (_, index) => `Тег ${index}`);
  const draft = { title: 'А', content: 'Б', dates: null, tags };
  expect([tagsFault(draft), tagsFault({ ...draft, typedTags: 'Ещё' })]).toEqual([null, 'tooMany']);
});

test('in Extended a record gets a new title and own tags, which the filter then offers', async () => {
  const user = await editDelivery('extended');
  await user.type(field('Заголовок'), '!');
  await user.click(field('Свой тег'));
  await user.paste('я'.repeat(101));
  expect(field('Свой тег')).toHaveAccessibleDescription(/сократите его до 100 символов/);
  expect(button('Сохранить')).toBeDisabled();

  await user.clear(field('Свой тег'));
  await user.keyboard('Опт{Enter}Ночь');
  await user.click(button('Сохранить'));

  await screen.findByRole('heading', { name: 'Условия доставки!' });
  const offered = within(screen.getByRole('group', { name: 'Фильтр:' })).getAllByRole('button');
  expect(offered.slice(6).map((tag) => tag.textContent)).toEqual(['Опт', 'Ночь']);
});

test('in Basic the title and the six tags are fixed', async () => {
  await editDelivery('basic');
  expect(screen.getAllByRole('textbox')).toEqual([field('Содержание')]);
});
