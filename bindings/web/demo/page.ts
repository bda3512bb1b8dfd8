// The page's own parts: the progress bar, messages and sliders.

export function element<Kind extends Element>(id: string, Type: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof Type)) throw new Error(`the page has no #${id}`);
  return found;
}

const loading = element('loading', HTMLElement);
const problem = element('problem', HTMLElement);
problem.onclick = () => (problem.hidden = true);

/** Waits for the bar to be painted, as the work that follows may hold the page up. */
export async function showProgress(share: number, stage: string): Promise<void> {
  loading.hidden = false;
  problem.hidden = true;
  element('progress', HTMLProgressElement).value = share;
  element('stage', HTMLElement).textContent = stage;
  await new Promise((resolve) => setTimeout(resolve, 20));
}

export function hideProgress(): void {
  loading.hidden = true;
  loading.className = 'over-scene';
}

export function showProblem(subject: string, error: unknown): void {
  hideProgress();
  problem.textContent = `${subject}: ${error instanceof Error ? error.message : String(error)}`;
  problem.hidden = false;
}

/** Its track is logarithmic. */
export class Slider {
  readonly input: HTMLInputElement;

  constructor(
    id: string,
    private readonly format: (value: number) => string,
  ) {
    this.input = element(id, HTMLInputElement);
    this.input.oninput = () => this.label();
    this.label();
  }

  get value(): number {
    return 10 ** this.input.valueAsNumber;
  }

  set value(value: number) {
    this.input.valueAsNumber = Math.log10(value);
    this.label();
  }

  private label(): void {
    this.input.previousElementSibling?.replaceChildren(this.format(this.value));
  }
}

export function press(group: Element, value: string): void {
  for (const button of group.querySelectorAll('button'))
    button.setAttribute('aria-pressed', String(button.value === value));
}
