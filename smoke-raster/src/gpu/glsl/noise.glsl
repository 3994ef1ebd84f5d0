// From one lattice's axes to the next one's.
vec3 smoke_turned(vec3 point) {
    return (point * SMOKE_TURN_SAME + point.yzx * SMOKE_TURN_NEXT + point.zxy * SMOKE_TURN_LAST) * vec3(1.0, 1.0, -1.0);
}

// From view space to the first lattice's axes.
vec3 smoke_on_lattice(vec3 vector) {
    return SMOKE_TO_LATTICE(0).xyz * vector.x + SMOKE_TO_LATTICE(1).xyz * vector.y + SMOKE_TO_LATTICE(2).xyz * vector.z;
}

// Much like the sines of so many whole turns.
vec3 smoke_waves(vec3 turns) {
    vec3 part = fract(turns) - 0.5;
    return part * (8.0 - 16.0 * abs(part));
}
