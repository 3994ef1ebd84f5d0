// The names of an instance's details, in the order of instances.rs.
#define SMOKE_SPAN smoke_details[0].xy
#define SMOKE_MATERIAL (smoke_details[0].z + 0.5)
#define SMOKE_IS_PIERCED (smoke_details[0].w > 0.5)
#define SMOKE_SURROUNDING_HEAT smoke_details[1]
#define SMOKE_CUT(index) smoke_details[2 + index]
#define SMOKE_AMBIENT smoke_details[6].rgb
#define SMOKE_DIRECT smoke_details[7].rgb
#define SMOKE_CLOUD_NORMAL vec2(smoke_details[6].w, smoke_details[7].w)
#define SMOKE_TOWARDS_LIGHT smoke_details[8].xyz
#define SMOKE_SPOT_SHARES smoke_details[9]

// Each material lies between its number and the next.
const float SMOKE_CLASSIC_SPRITE = 1.0;
const float SMOKE_CLASSIC_TOP = 2.0;
const float SMOKE_FLASH_MATERIAL = 3.0;
const float SMOKE_BILLOW_BOTTOM = 4.0;
const float SMOKE_BILLOW_SPRITE = 5.0;
const float SMOKE_BILLOW_TOP = 6.0;
const float SMOKE_BEAM_MATERIAL = 7.0;
