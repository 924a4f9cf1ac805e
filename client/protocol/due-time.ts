/** A check-out's default due time: the last minute of the next Monday to Friday, in local time. */
export function endOfNextWeekday(now: Date): Date {
  const due = new Date(now);
  do due.setDate(due.getDate() + 1);
  while (due.getDay() === 0 || due.getDay() === 6);
  due.setHours(23, 59, 0, 0);
  return due;
}
