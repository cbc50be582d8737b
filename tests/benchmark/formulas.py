"""Twenty formulas that a player might keep on the Notes sheet, as Calc spells them."""

OF_A_PLAYER = (
    '=PLS_AIR("Good")',
    '=PLS_REPL("AV")',
    '=PLS_ALLOTMENT("Primary";"20 Jan")',
    '=PLS_ARRIVALS("7 Jan")',
    '=PLS_TERRAIN("Urban";"Leg")',
    '=PLS_MOVE("Leg";"Woods+Stream")',
    '=PLS_MOVE_CHECK("Leg";6;"Poor";"No";"Woods+Stream")',
    "=PLS_TURN()",
    "=PLS_DATE()",
    "=PLS_WEATHER()",
    '=PLS_LEFT("Air")',
    '=PLS_STATUS("356 pio")',
    '=PLS_STATUS("I/4 Inf Bn")',
    '=PLS_STEPS("II/11 Pz Bn")',
    '=PLS_STEPS("41 JgPz")',
    '=PLS_FATIGUE("6 Pz Div")',
    "=PLS_LOSSES()",
    '=PLS_LOSSES("6 Pz Div")',
    '=PLS_SIDE_LOSSES("Axis")',
    '=PLS_UNIT_LOSSES("41 JgPz")',
)
