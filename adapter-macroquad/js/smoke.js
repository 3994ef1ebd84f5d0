// What miniquad's loader does not pass on from the browser. Load this after gl.js, and before calling load().
"use strict";

miniquad_add_plugin({
    name: "smoke",
    version: 2,

    /** @param {{ env: WebAssembly.ModuleImports }} imports */
    register_plugin(imports) {
        /** @type {WebGLTexture | undefined} */
        let onePixel;

        Object.assign(imports.env, {
            /** @returns {boolean} */
            smoke_is_loaded: () => true,

            /** @returns {boolean} */
            smoke_is_phone: () => /Mobi|Android/.test(navigator.userAgent),

            /** @returns {boolean} Whether they can be filtered, which in WebGL 1 takes an extension of its own. */
            smoke_enable_half_floats() {
                const names = ["OES_texture_half_float", "EXT_color_buffer_half_float", "EXT_color_buffer_float"];
                names.forEach((name) => gl.getExtension(name));
                const isWebGl1 = gl instanceof WebGLRenderingContext;
                return !isWebGl1 || gl.getExtension("OES_texture_half_float_linear") !== null;
            },

            /** @returns {boolean} Whether a shader can write depth, which in WebGL 1 takes an extension. */
            smoke_enable_frag_depth: () =>
                !(gl instanceof WebGLRenderingContext) || gl.getExtension("EXT_frag_depth") !== null,

            /**
             * @param {number} writes
             * @returns {void}
             */
            smoke_set_depth_mask: (writes) => gl.depthMask(writes !== 0),

            /**
             * Once a frame has copied from an antialiased canvas, Chromium's Vulkan back end may show only the clear
             * colour. It does not if the frame also ends with a copy.
             * @returns {void}
             */
            smoke_end_frame_with_copy: () =>
                queueMicrotask(() => {
                    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
                    gl.bindTexture(gl.TEXTURE_2D, (onePixel ??= gl.createTexture()));
                    gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGB, 0, 0, 1, 1, 0);
                    gl.bindTexture(gl.TEXTURE_2D, bound);
                }),

            /**
             * @param {number} name
             * @param {number} address
             * @returns {void}
             */
            smoke_get_rectangle(name, address) {
                new Int32Array(wasm_memory.buffer, address, 4).set(gl.getParameter(name));
            },
        });
    },
});
