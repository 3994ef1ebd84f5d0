// Fingers. The driving buttons act as keys, and on the canvas one finger acts as the mouse or as its wheel.
// In the editor, two zoom.
"use strict";

{
    /** In CSS pixels: a finger that has moved less has not moved. */
    const SLOP = 8;
    /** A finger that rests this long has taken hold of what is under it, and drags it any way. */
    const HOLD_MILLISECONDS = 400;
    /** The wheel's pixels that zoom by a factor of e, as src/editor/camera.rs has it. */
    const WHEEL_PER_ZOOM = 500;

    const pad = document.querySelector("#pad");
    const buttons = [...(pad?.children ?? [])];
    /** @type {{ id: number, start: Touch, last: Touch, time: number, role: "tap" | "drag" | "scroll" } | null} */
    let finger = null;
    /** @type {number | null} How far two fingers have zoomed, in the wheel's pixels. */
    let pinched = null;
    /** @type {Promise<unknown>} The buttons wait for this, since a text that is being typed would take their keys. */
    let typingEnded = Promise.resolve();

    /** The fingers that came down on the buttons. An event's target will not do, as a browser nudges that. */
    const onPad = new Set();

    const mouse = (type, { clientX, clientY }) => canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY }));

    /** A finger may slide from one button to the next, but only if it came down on them. */
    function pressButtons(own) {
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
            finger.last = touch;
        }
        if (finger.role === "scroll") {
            canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: Math.round(finger.last.clientY) - Math.round(touch.clientY) }));
            finger.last = touch;
        }
    }

    /** @param {TouchList} touches */
    function pinch(touches) {
        if (touches.length !== 2) {
            pinched = null;
            return;
        }
        const [a, b] = touches;
        const zoom = Math.round(WHEEL_PER_ZOOM * Math.log(1 + Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY)));
        if (finger?.role === "drag") {
            mouse("mouseup", finger.last);
        }
        mouse("mousemove", { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });
        canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: (pinched ?? zoom) - zoom }));
        [finger, pinched] = [null, zoom];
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
        if (event.type === "touchstart" && typing.finish()) {
            const nextFrame = () => new Promise(requestAnimationFrame);
            typingEnded = nextFrame().then(nextFrame).then(nextFrame);
        }
        [...event.changedTouches].forEach((touch) => follow(event, touch));
        if (document.body.classList.contains("editor")) {
            pinch(event.touches);
        }
        const own = [...event.touches].filter((touch) => onPad.has(touch.identifier));
        typingEnded.then(() => pressButtons(own));
    }

    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
        addEventListener(type, onTouch, { capture: true, passive: false });
    }
}
