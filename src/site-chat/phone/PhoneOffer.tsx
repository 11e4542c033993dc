import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { Icon } from '../Icon';
import { text } from '../site-chat.text';
import type { PhoneOfferRef } from './phone-offer.machine';

interface Props {
  offer: PhoneOfferRef;
  /** A pressed button disappears, so focus needs somewhere to go. */
  onAction(): void;
}

export function PhoneOffer({ offer, onAction }: Props): ReactNode {
  const snapshot = useSelector(offer, (snapshot) => snapshot);
  const { phone, problem } = snapshot.context;
  const isSending = snapshot.matches('sending');
  const dismiss = (): void => {
    offer.send({ type: 'offer.dismiss' });
    onAction();
  };

  if (snapshot.matches('thanked')) {
    return (
      <div className="offer offer-thanks">
        <p>{text.phone.thanks(phone)}</p>
        <button
          type="button"
          className="icon-button"
          aria-label={text.phone.hide}
          onClick={dismiss}
        >
          <Icon name="close" />
        </button>
      </div>
    );
  }
  if (!snapshot.matches('offered') && !isSending) return null;
  return (
    <form
      className="offer"
      onSubmit={(event) => {
        event.preventDefault();
        offer.send({ type: 'phone.submit' });
        if (offer.getSnapshot().matches('sending')) onAction();
      }}
    >
      <p>{text.phone.offer}</p>
      <input
        type="tel"
        autoComplete="tel"
        maxLength={40}
        aria-label={text.phone.label}
        aria-describedby={problem ? 'phone-problem' : undefined}
        placeholder={text.phone.example}
        readOnly={isSending}
        value={phone}
        onChange={({ target }) => offer.send({ type: 'phone.change', phone: target.value })}
      />
      {problem && (
        <p id="phone-problem" className="offer-problem" role="alert">
          {problem}
        </p>
      )}
      <div className="offer-buttons">
        <button className="offer-send" disabled={isSending}>
          {isSending ? text.outbox.sending : text.phone.send}
        </button>
        <button type="button" className="retry" disabled={isSending} onClick={dismiss}>
          {text.phone.decline}
        </button>
      </div>
    </form>
  );
}
