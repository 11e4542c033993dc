import { act, render, renderHook, screen } from '@testing-library/react';
import { Busy } from '../../../src/client/ui/Busy';
import { useIsPainted } from '../../../src/client/ui/use-is-painted';

jest.unmock('../../../src/client/ui/use-is-painted');
jest.useFakeTimers();

test('what waits for the first paint is drawn after a frame, and not before', () => {
  const { result } = renderHook(useIsPainted);
  expect(result.current).toBe(false);
  act(() => jest.advanceTimersByTime(20));
  expect(result.current).toBe(true);
});

test('a brief wait is announced at once, and gets its spinner only if it lasts', () => {
  render(<Busy label="Загрузка" isBrief />);
  expect(screen.getByRole('status')).toHaveTextContent('Загрузка');
  expect(screen.queryByRole('progressbar')).toBeNull();
  act(() => jest.advanceTimersByTime(200));
  expect(screen.getByRole('progressbar')).toBeVisible();
});
