// Text routines for the packages. The built-in ones would link Unicode tables or the regex engine into a module.

export function lowerCase(text: string): string {
  let lower = ''
  let start = 0
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at)
    if (unit < 65 || unit > 90) continue
    lower += text.slice(start, at) + String.fromCharCode(unit + 32)
    start = at + 1
  }
  return start === 0 ? text : lower + text.slice(start)
}

export function hasControl(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at)
    if (unit < 0x20 || (unit >= 0x7f && unit < 0xa0)) return true
  }
  return false
}

/** The value of digits in a radix of up to 16, or NaN if there are none or anything else is among them. */
export function parseDigits(digits: string, radix: number): number {
  const text = lowerCase(digits)
  let value = text === '' ? NaN : 0
  for (let at = 0; at < text.length; at++) {
    const digit = '0123456789abcdef'.indexOf(text.slice(at, at + 1))
    value = digit >= 0 && digit < radix ? value * radix + digit : NaN
  }
  return value
}
