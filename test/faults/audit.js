const MAY_CHANGE_NOTHING = new Set(['ready', 'vote']);

/**
 * Holds a finished match's log against what its players were told, and returns what is wrong.
 * @param log The whole log.
 * @param sent For each client, its commands in the order given: `{ id, type, ack }`, with no `ack` if none came.
 */
export function audit(log, sent) {
  const violations = [];
  const gap = log.findIndex(({ seq }, index) => seq !== index + 1);
  if (gap >= 0) violations.push(`The log has seq ${log[gap].seq} in place ${gap + 1}`);
  if (log.at(-1).type !== 'MatchEnded') violations.push('The match never ended');

  const logged = new Map();
  for (const event of log) {
    if (event.commandId === undefined) continue;
    const earlier = logged.get(event.commandId);
    // Under `autoCall`, the call carries the id of the move before it.
    const isAutoCall = event.type === 'NertzCalled' && earlier?.seq === event.seq - 1;
    if (earlier === undefined) logged.set(event.commandId, event);
    else if (!isAutoCall)
      violations.push(`${event.commandId} was applied twice: ${earlier.seq} and ${event.seq}`);
  }

  for (const commands of sent) {
    let lastSeq = 0;
    for (const { id, type, ack } of commands) {
      const event = logged.get(id);
      if (event !== undefined && event.seq < lastSeq) violations.push(`${id} ran after a later command`);
      lastSeq = event?.seq ?? lastSeq;
      const violation = ack && answerFault(type, ack, event);
      if (violation) violations.push(`${id} ${violation}`);
    }
  }
  return violations;
}

function answerFault(type, ack, event) {
  if (ack.code === 'unavailable') return null;
  if (ack.code === 'race_lost' && event?.type === 'RaceLost') return null;
  if (!ack.ok) return event === undefined ? null : `was refused with ${ack.code}, yet is logged`;
  if (event === undefined) return MAY_CHANGE_NOTHING.has(type) ? null : 'was acknowledged and is lost';
  return event.seq === ack.seq ? null : `was acknowledged as ${ack.seq}, and is logged as ${event.seq}`;
}
