// Fingers. The driving buttons act as keys, and on the canvas one finger acts as the mouse or as its wheel.
"use strict";

{
    /** In CSS pixels: a finger that has moved less has not moved. */
    const SLOP = 8;
    /** A finger that rests this long has taken hold of what is under it, and drags it any way. */
    const HOLD_MILLISECONDS = 400;

    const pad = document.querySelector("#pad");
    const buttons = [...(pad?.children ?? [])];
    /** @type {{ id: number, start: Touch, last: Touch, time: number, role: "tap" | "drag" | "scroll" } | null} */
    let finger = null;

    /** The fingers that came down on the buttons. An event's target will not do, as a browser nudges that. */
    const onPad = new Set();

    const mouse = (type, { clientX, clientY }) => canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY }));

    /** A finger may slide from one button to the next, but only if it came down on them. */
    function pressButtons(touches) {
        const own = [...touches].filter((touch) => onPad.has(touch.identifier));
        for (const button of buttons) {
            const { left, right } = button.getBoundingClientRect();
            const isHeld = own.some(({ clientX }) => left - 1 <= clientX && clientX < right + 1);
            if (isHeld !== button.classList.contains("held")) {
                button.classList.toggle("held");
                canvas.dispatchEvent(new KeyboardEvent(isHeld ? "keydown" : "keyup", { code: button.dataset.key }));
            }
        }
    }

    /** Nothing is pressed until it is known not to be a swipe, so scrolling over a setting leaves it alone. */
    function move(touch, time) {
        const [dx, dy] = [touch.clientX - finger.start.clientX, touch.clientY - finger.start.clientY];
        if (finger.role === "tap" && Math.hypot(dx, dy) > SLOP) {
            finger.role = Math.abs(dx) > Math.abs(dy) || time - finger.time > HOLD_MILLISECONDS ? "drag" : "scroll";
            if (finger.role === "drag") {
                mouse("mousedown", finger.start);
            }
        } else if (finger.role === "drag") {
            mouse("mousemove", touch);
        }
        if (finger.role === "scroll") {
            canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: Math.round(finger.last.clientY) - Math.round(touch.clientY) }));
            finger.last = touch;
        }
    }

    function follow({ type, timeStamp }, touch) {
        if (type === "touchstart" && touch.clientY >= canvas.getBoundingClientRect().bottom) {
            onPad.add(touch.identifier);
        } else if (type !== "touchmove" && onPad.delete(touch.identifier)) {
            return;
        } else if (type === "touchstart" && finger === null) {
            finger = { id: touch.identifier, start: touch, last: touch, time: timeStamp, role: "tap" };
            mouse("mousemove", touch);
        } else if (type === "touchmove" && touch.identifier === finger?.id) {
            move(touch, timeStamp);
        } else if (touch.identifier === finger?.id) {
            if (finger.role === "drag") {
                mouse("mouseup", touch);
            } else if (finger.role === "tap" && type === "touchend") {
                // A slider misses a click that is shorter than a frame.
                const { start } = finger;
                mouse("mousedown", start);
                requestAnimationFrame(() => mouse("mouseup", start));
            }
            finger = null;
        }
    }

    function onTouch(event) {
        if (event.target !== canvas && !pad?.contains(event.target)) {
            return;
        }
        // miniquad's loader would make every finger the mouse.
        event.stopPropagation();
        if (event.cancelable) {
            event.preventDefault();
        }
        if (!document.body.classList.contains("touched")) {
            document.body.classList.add("touched");
            dispatchEvent(new Event("resize"));
        }
        [...event.changedTouches].forEach((touch) => follow(event, touch));
        pressButtons(event.touches);
    }

    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
        addEventListener(type, onTouch, { capture: true, passive: false });
    }
}
