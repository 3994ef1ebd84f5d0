// The names of an instance's details, in the order of instances.rs.
#define SMOKE_SPAN smoke_details[0].xy
#define SMOKE_KIND (smoke_details[0].z + 0.5)
#define SMOKE_LOBE_CODE (fract(smoke_details[0].z + 0.125) - 0.125)
#define SMOKE_LOBED max(4.0 * SMOKE_LOBE_CODE, 0.0)
#define SMOKE_UNDER_LOBES (SMOKE_LOBE_CODE > 0.00025 ? 1.0 : -10.0 * SMOKE_LOBE_CODE)
#define SMOKE_PALETTE floor(0.5 * smoke_details[0].w + 0.25)
#define SMOKE_IS_PIERCED (smoke_details[0].w - 2.0 * SMOKE_PALETTE > 0.5)
#define SMOKE_SURROUNDING_HEAT smoke_details[1]
#define SMOKE_CUT(index) smoke_details[2 + index]
#define SMOKE_AMBIENT smoke_details[6].rgb
#define SMOKE_DIRECT vec3(smoke_details[6].w, smoke_details[7].xy)
#define SMOKE_CLOUD_NORMAL smoke_details[8].yz
#define SMOKE_TOWARDS_LIGHT vec3(smoke_details[7].zw, smoke_details[8].x)
#define SMOKE_SUN_SHARE smoke_details[8].w
#define SMOKE_SPOT_SHARES smoke_details[9]
// A quad has these in place of its palette, heat and light.
#define SMOKE_QUAD_SUNLIGHT smoke_details[0].w
#define SMOKE_LEFT_ACROSS smoke_details[1].xyz
#define SMOKE_LEAD smoke_details[1].w
#define SMOKE_RIGHT_COLOR smoke_details[6]
#define SMOKE_RIGHT_ACROSS smoke_details[7].xyz
#define SMOKE_QUAD_SOFTNESS smoke_details[7].w
#define SMOKE_EDGES smoke_details[8]
#define SMOKE_LIMITS smoke_details[9]

// Each kind of stamp lies between its number and the next.
const float SMOKE_CLASSIC_SPRITE = 1.0;
const float SMOKE_CLASSIC_TOP = 2.0;
const float SMOKE_FLASH_KIND = 3.0;
const float SMOKE_BILLOW_BOTTOM = 4.0;
const float SMOKE_BILLOW_SPRITE = 5.0;
const float SMOKE_BILLOW_TOP = 6.0;
const float SMOKE_BEAM_KIND = 7.0;
const float SMOKE_QUAD_KIND = 8.0;
