// A field of the page's own, since only such a one brings up a phone's keyboard. src/gui/keyboard.rs asks for it.
"use strict";

/** @type {{ open(text: string): void, close(): void, take(into: Uint8Array): number, finish(): boolean }} */
const typing = (() => {
    const [NOT_YET, CANCELLED] = [-1, -2];
    const form = Object.assign(document.createElement("form"), { id: "typing", hidden: true });
    form.innerHTML = `<input aria-label="The new value" enterkeyhint="done" autocapitalize="off" autocomplete="off"
        autocorrect="off" spellcheck="false" maxlength="250"><button>OK</button><button type="reset">Cancel</button>`;
    document.body.append(form);
    const field = /** @type {HTMLInputElement} */ (form.firstElementChild);
    /** @type {string | number} */
    let answer = NOT_YET;

    /** @param {string | number} outcome */
    function end(outcome) {
        answer = outcome;
        if (!form.hidden) {
            form.hidden = true;
            canvas.focus();
        }
    }

    form.onsubmit = (event) => {
        event.preventDefault();
        end(field.value);
    };
    form.onreset = () => end(CANCELLED);
    field.onkeydown = ({ key }) => void (key === "Escape" && end(CANCELLED));

    return {
        open(text) {
            [answer, field.value, form.hidden] = [NOT_YET, text, false];
            field.focus();
            field.select();
        },
        close: () => end(NOT_YET),
        /** Writes what was entered and returns its length, or returns one of the two codes. */
        take(into) {
            const taken = answer;
            answer = NOT_YET;
            return typeof taken === "string" ? new TextEncoder().encodeInto(taken, into).written : taken;
        },
        /** Enters what has been typed so far, and says whether the field was open. */
        finish() {
            const wasOpen = !form.hidden;
            if (wasOpen) {
                end(field.value);
            }
            return wasOpen;
        },
    };
})();
