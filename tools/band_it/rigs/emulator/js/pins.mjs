// The level on each pin: low while a switch shorts it, else what the chip drives or pulls it to.
import { GPIOPinState } from './rp2040js.mjs';

const { High, Low, InputPullUp } = GPIOPinState;
const FUNCTION_PWM = 4;
export const SUPPLY_VOLTS = 3.3;
const FIRST_ADC_PIN = 26, ADC_FULL_SCALE = 4095;
const PWM_ENABLED = 1, PWM_PHASE_CORRECT = 2;

export class Pins {
  /** The set of shorted pins and the map of volts fed through a resistor outlive the chip. */
  constructor(mcu, grounded, voltages) {
    this.mcu = mcu;
    this.grounded = grounded;
    this.voltages = voltages;
    mcu.gpio.forEach((gpio, pin) => {
      gpio.addListener(() => this.settle(pin));
      this.settle(pin);
    });
    // PWM is read from its registers. Making every edge would keep a sleeping chip at work.
    for (const { alarmA, alarmB, alarmBottom } of mcu.pwm.channels) {
      alarmA.enable = alarmB.enable = alarmBottom.enable = false;
    }
  }

  ground(pin, shorted) {
    if (shorted) this.grounded.add(pin);
    else this.grounded.delete(pin);
    this.settle(pin);
  }

  settle(pin) {
    const gpio = this.mcu.gpio[pin], state = gpio.value;
    const volts = this.voltages.get(pin) ?? (state === InputPullUp ? SUPPLY_VOLTS : 0);
    if (pin >= FIRST_ADC_PIN) {
      const share = this.grounded.has(pin) ? 0 : volts / SUPPLY_VOLTS;
      this.mcu.adc.channelValues[pin - FIRST_ADC_PIN] = Math.round(share * ADC_FULL_SCALE);
    }
    const lifted = state === High || volts > SUPPLY_VOLTS / 2;
    const level = lifted && state !== Low && !this.grounded.has(pin);
    if (level !== gpio.rawInputValue) gpio.setInputValue(level); // each call latches an edge
  }

  /** What a pin puts out, as [hertz, share of the time high]. A steady level is 0 Hz. */
  output(pin) {
    const gpio = this.mcu.gpio[pin];
    if (gpio.functionSelect !== FUNCTION_PWM) return [0, gpio.value === High ? 1 : 0];
    const { csr, div, cc, top } = this.mcu.pwm.channels[(pin >> 1) & 7];
    if (!(csr & PWM_ENABLED)) return [0, 0];
    const period = (top + 1) * (div / 16) * (csr & PWM_PHASE_CORRECT ? 2 : 1);
    const compare = pin & 1 ? cc >>> 16 : cc & 0xffff;
    return [this.mcu.clkSys / period, Math.min(1, compare / (top + 1))];
  }
}
