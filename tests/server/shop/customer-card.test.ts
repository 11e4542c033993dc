import type { WireChat } from '../../../src/contract/chat';
import { MAX_NOTE_LENGTH } from '../../../src/contract/limits';
import { anAnswer, anAssistantShop, aStagedEngine } from '../../support/server/assistant-shop';
import { aServer, bodyOf, expectFailure } from '../../support/server/test-server';

describe("a customer's card", () => {
  it('takes any subset of fields and keeps the rest', async () => {
    const server = await aServer();
    const { id } = await server.aChat({ name: 'Аня' });
    const edit = (fields: object) => bodyOf(server.patch(`/api/chats/${id}`, fields));

    await edit({ tags: ['опт', ' опт ', 'VIP'], note: 'Любит пионы\nи ранункулюсы' });
    expect(await edit({ name: ' Анна Орлова ', aiEnabled: false })).toMatchObject({
      name: 'Анна Орлова',
      contactName: 'Анна Орлова',
      tags: ['опт', 'VIP'],
      note: 'Любит пионы\nи ранункулюсы',
      aiEnabled: false,
    });
    expect(await server.chats('орлов')).toHaveLength(1);
    expect(await edit({ tags: [], note: '' })).toMatchObject({ tags: [], note: '' });
  });

  it("keeps the operator's name for the customer when they write again", async () => {
    const server = await aServer();
    const chat = await server.aChat({ name: 'аня)))' });
    await server.patch(`/api/chats/${chat.id}`, { name: 'Анна Орлова' });
    await chat.write('Это снова я');

    expect(await server.chat(chat.id)).toMatchObject({ name: 'Анна Орлова' });
  });

  it.each([
    [{ name: ' ' }, /«name».+пустым/],
    [{ name: 'я'.repeat(101) }, /«name».+100/],
    [{ phone: 'нет' }, /«phone».+номером/],
    [{ version: '1' }, /«version»/],
    [{ tags: 'опт' }, /«tags»/],
    [{ tags: [' '] }, /tags.+пустым/],
    [{ tags: Array.from({ length: 21 }, (_, index) => `${index}`) }, /«tags».+20/],
    [{ note: 'я'.repeat(MAX_NOTE_LENGTH + 1) }, /«note».+4 000/],
  ])('refuses bad field %#, and changes nothing', async (fields, message) => {
    const server = await aServer();
    const { id } = await server.aChat();
    const before = await server.chat(id);
    const response = await server.patch(`/api/chats/${id}`, { aiEnabled: false, ...fields });

    expectFailure(response, 400, 'invalid_request', message);
    expect(await server.chat(id)).toEqual(before);
  });

  it.each([
    ['name', 'Анна', 'Нюра'],
    ['phone', '+7 900 111-22-33', null],
    ['note', 'Без лилий', 'Любит пионы'],
    ['tags', ['опт'], ['vip']],
  ])('refuses an edit of an older version only if its %s has changed', async (field, ...values) => {
    const server = await aServer();
    const chat = await server.aChat({ name: 'Аня' });
    const { version } = await server.chat(chat.id);
    const edit = (fields: object) => server.patch(`/api/chats/${chat.id}`, { version, ...fields });
    const [first, second] = values.map((value) => ({ [field]: value }));
    const other = field === 'note' ? { name: 'Анна' } : { note: 'Опт' };
    await chat.write('Это снова я');
    await bodyOf(edit(other));
    const saved = await bodyOf<WireChat>(edit(first!));

    expectFailure(await edit({ ...second, aiEnabled: false }), 409, 'stale_version');
    expect(await bodyOf(edit(first!))).toEqual(saved);
    const { phone_number: phone, ...rest } = saved;
    expect({ phone, ...rest }).toMatchObject({ ...first, ...other });
    await bodyOf(edit({ ...second, version: saved.version }));
    await bodyOf(edit({ ...first, version: undefined }));
  });

  it('saves an edited sample chat from removal', async () => {
    const server = await aServer({ sampleData: true });
    const [edited, same] = await server.chats();
    await server.patch(`/api/chats/${edited!.id}`, { note: 'Перезвонить' });
    await server.patch(`/api/chats/${same!.id}`, { name: same!.name, tags: same!.tags });
    await server.removeSamples();

    expect((await server.chats()).map(({ id }) => id)).toEqual([edited!.id]);
  });

  it('shows its note to neither the customer nor the engine', async () => {
    const { engine, next } = aStagedEngine();
    const { server, aCustomer } = await anAssistantShop({ engine });
    const customer = await aCustomer('Первый вопрос');
    await next();
    const page = await customer.connect();
    await bodyOf(server.patch(`/api/chats/${customer.id}`, { note: 'Должница' }));

    const receipt = await customer.write('Второй вопрос');
    const { question, settle } = await next();
    settle(anAnswer());
    const frames = [await page.next(), await page.next()];

    for (const shown of [receipt, question, frames, await customer.messages()]) {
      expect(JSON.stringify(shown)).toContain('Второй вопрос');
      expect(JSON.stringify(shown)).not.toContain('Должница');
    }
  });
});
