' The series' formulas without Python. They mirror series_formulas.py, lookups.py and terrain.py, word for word.
' The arguments that series_formulas.py gives options or limits have been checked before they get here.
Option Explicit
Option Private Module

Private Const STOP_COST As Long = 4
Private Const TERRAIN_TITLE As String = "Terrain Effects"

' A path so far: an exact fraction, and what ended it and where.
Private pointsOver As Double
Private pointsUnder As Double
Private ending As String
Private endedAt As String
Private hexesEntered As Long

Private Function AnyRolled(pools) As Boolean
    Dim r As Long, c As Long
    c = ColumnOf(pools, "This turn", "Die")
    For r = 2 To UBound(pools, 1)
        If Tidy(pools(r, c)) <> "" Then AnyRolled = True
    Next r
End Function

Private Function FaceFor(die, pool As String, pools) As Long
    Dim rolled
    If Not IsEmpty(die) Then
        FaceFor = die
    ElseIf Not AnyRolled(pools) Then
        FaceFor = RollDie()
    Else
        rolled = FindIn(pools, "This turn", "This turn", pool, "Die")
        If Tidy(rolled) <> "" Then FaceFor = FigureOf(rolled, "This turn", pool)
    End If
End Function

Private Function ByDie(heading As String, face As Long, chart, title As String) As Long
    If face > 0 Then ByDie = FigureOf(FindIn(chart, title, "Die", face, heading), title, "die " & face & ", " & heading)
End Function

Function Own_AIR(weather, die, chart, pools)
    Own_AIR = ByDie(CStr(weather), FaceFor(die, "Air points", pools), chart, "Air Points")
End Function

Function Own_REPL(pool, die, chart, pools)
    Own_REPL = ByDie(CStr(pool), FaceFor(die, CStr(pool), pools), chart, "Replacements")
End Function

Function Own_UNIT_LOSSES(unit, turn, table)
    Dim byTurn As String, entry, parts, total As Long
    byTurn = FoundIn(table, "Losses by unit", "first", Array("Steps by turn"), Array("Unit"), "", Array(unit))
    For Each entry In Split("none " & byTurn, " ")
        parts = Split(entry, ":")
        If UBound(parts) = 1 Then
            If IsEmpty(turn) Or Val(parts(0)) = turn Then total = total + Val(parts(1))
        End If
    Next entry
    Own_UNIT_LOSSES = total
End Function

Private Function Terrains(chart) As String
    Dim r As Long, c As Long, found As String
    c = ColumnOf(chart, TERRAIN_TITLE, "Terrain")
    For r = 2 To UBound(chart, 1)
        If Tidy(chart(r, c)) <> "" Then found = found & vbLf & Tidy(chart(r, c))
    Next r
    Terrains = Mid(found, 2)
End Function

' STOP, All, P or ot; or else "", with the cost in over and under.
Private Function CostOf(chart, terrain As String, movement As String, over As Double, under As Double) As String
    Dim cell, words As String, word, parts, sound As Boolean
    cell = FindIn(chart, TERRAIN_TITLE, "Terrain", terrain, movement)
    words = Replace(Fold(cell), ",", ".")
    For Each word In Array("STOP", "All", "P", "ot")
        If LCase(word) = words Then
            CostOf = word
            Exit Function
        End If
    Next word
    If Left(words, 1) = "+" Then words = Mid(words, 2)
    parts = Split(Replace(words, ".", "/") & "/", "/")
    sound = VarType(cell) <> vbDate And UBound(parts) <= 2 And IsDigits(CStr(parts(0)), 3)
    over = Val(parts(0))
    under = 1
    If sound And InStr(words, ".") > 0 Then
        sound = IsDigits(CStr(parts(1)), 3)
        under = 10 ^ Len(parts(1))
        over = over * under + Val(parts(1))
    ElseIf sound And UBound(parts) = 2 Then
        sound = IsDigits(CStr(parts(1)), 2) And Left(parts(1), 1) <> "0"
        under = Val(parts(1))
    End If
    If Not sound Then Wrong "The " & TERRAIN_TITLE & " table has no cost for " & terrain & ", " & movement
End Function

Function Own_TERRAIN(terrain, movement, chart)
    Dim found As String, heading As String, cell As String, word As String, over As Double, under As Double
    found = OneOf(terrain, "Terrain", Terrains(chart))
    heading = OneOf(movement, "Movement type", Replace("Leg Tac Truck Combat Blocking Key", " ", vbLf))
    cell = Tidy(FindIn(chart, TERRAIN_TITLE, "Terrain", found, heading))
    If InStr("Leg Tac Truck", heading) = 0 Then
        Own_TERRAIN = IIf(cell = "", "No", cell)
        Exit Function
    End If
    word = CostOf(chart, found, heading, over, under)
    If word <> "" Then
        Own_TERRAIN = word
    ElseIf Left(cell, 1) = "+" Then
        Own_TERRAIN = cell
    Else
        Own_TERRAIN = over / under
    End If
End Function

Private Function Mixed(ByVal over As Double, ByVal under As Double) As String
    Dim a As Double, b As Double, rest As Double, units As Double
    a = over
    b = under
    Do While b > 0
        rest = a - b * Int(a / b)
        a = b
        b = rest
    Loop
    over = over / a
    under = under / a
    units = Int(over / under)
    If under = 1 Then
        Mixed = CStr(over)
    Else
        Mixed = IIf(units > 0, units & " ", "") & (over - units * under) & "/" & under
    End If
End Function

Private Sub AddUp(movement As String, path, chart)
    Dim steps As String, entry, part, features As String, options As String, found As String, entries
    Dim mark As Long, hexes As Long, i As Long, words As String
    options = Terrains(chart)
    For Each entry In Split(path & vbLf, vbLf)
        features = ""
        words = Tidy(entry)
        hexes = 1
        mark = InStr(LCase(words), "x")
        If mark > 1 Then
            If IsDigits(Trim(Left(words, mark - 1)), 3) Then
                hexes = Val(words)
                words = Mid(words, mark + 1)
            End If
        End If
        For Each part In Split(words & "+", "+")
            If Tidy(part) <> "" Then
                found = OneOf(part, "Terrain", options)
                If InStr(features & vbTab, vbTab & found & vbTab) = 0 Then features = features & vbTab & found
            End If
        Next part
        For i = 1 To hexes
            If features <> "" Then steps = steps & vbLf & Mid(features, 2)
        Next i
    Next entry
    If steps = "" Then Wrong "Name the terrain of each hex entered, such as Open or Open+Stream"
    entries = Split(Mid(steps, 2), vbLf)
    pointsOver = 0
    pointsUnder = 1
    ending = ""
    hexesEntered = 0
    For Each entry In entries
        If ending = "STOP" Then Wrong "The path goes on past a STOP in " & endedAt & ", which ends the move"
        EnterHex CStr(entry), movement, chart
        If ending = "P" Then Exit Sub
    Next entry
    If ending = "All" And hexesEntered > 1 Then Wrong endedAt & " takes the whole allowance, so it can only be a move of one hex"
End Sub

Private Sub EnterHex(features As String, movement As String, chart)
    Dim one, kind As String, word As String, over As Double, under As Double, price As Double, isHex As Boolean
    Dim other As String, ground As String, dearest As Double, road As String, cheapest As Double, sides As String
    Dim barriers As String
    For Each one In Split(features, vbTab)
        kind = Fold(FindIn(chart, TERRAIN_TITLE, "Terrain", one, "Kind"))
        word = CostOf(chart, CStr(one), movement, over, under)
        If word = "" Then price = over / under Else price = 1000 + InStr("STOP All P", word & IIf(word = "P", "", " "))
        If word = "P" Then price = 2000
        If kind <> "hexside" Then isHex = True
        If word = "ot" Then
            If other = "" Then other = one
        ElseIf Fold(FindIn(chart, TERRAIN_TITLE, "Terrain", one, "Barrier")) = "yes" Then
            sides = sides & one & vbTab
            barriers = barriers & one & vbTab
        ElseIf kind = "hexside" Then
            sides = sides & one & vbTab
        ElseIf kind = "road" Then
            If road = "" Or price < cheapest Then road = one
            If road = one Then cheapest = price
        ElseIf ground = "" Or price > dearest Then
            ground = one
            dearest = price
        End If
    Next one
    If isHex Then hexesEntered = hexesEntered + 1
    If road <> "" Then
        ground = road
        sides = barriers
    End If
    If ground = "" And other <> "" Then Wrong other & " uses the other terrain in its hex: name that too, as in " & other & "+Open"
    For Each one In Split(sides & ground, vbTab)
        If one <> "" Then
            word = CostOf(chart, CStr(one), movement, over, under)
            If word <> "" Then
                If ending <> "All" Or word = "P" Then ending = word
                If ending = word Then endedAt = one
                If word = "P" Then Exit Sub
                over = IIf(word = "STOP", STOP_COST, 0)
                under = 1
            End If
            If pointsUnder / under = Int(pointsUnder / under) Then
                pointsOver = pointsOver + over * (pointsUnder / under)
            Else
                pointsOver = pointsOver * under + over * pointsUnder
                pointsUnder = pointsUnder * under
            End If
        End If
    Next one
End Sub

Function Own_MOVE(movement, path, chart)
    AddUp CStr(movement), path, chart
    If ending = "" Then
        Own_MOVE = pointsOver / pointsUnder
    ElseIf ending = "P" Then
        Own_MOVE = "Prohibited: " & endedAt
    ElseIf ending = "STOP" Then
        Own_MOVE = Mixed(pointsOver, pointsUnder) & ", and a STOP"
    Else
        Own_MOVE = ending
    End If
End Function

Function Own_MOVE_CHECK(movement, points, going, snafu, path, chart)
    Dim parts As Long, spent As String, answer As String
    parts = 1
    If snafu = "Yes" Or (going = "Poor" And movement = "Truck") Then parts = 2
    AddUp CStr(movement), path, chart
    spent = Mixed(pointsOver, pointsUnder) & " of " & Mixed(points, parts)
    If ending = "P" Then
        answer = "Prohibited: " & endedAt
    ElseIf ending = "All" Then
        answer = "Allowed: it takes all " & Mixed(points, parts)
    ElseIf pointsOver * parts > points * pointsUnder Then
        answer = IIf(hexesEntered > 1, "Too far: ", "Allowed as a move of one hex: ") & spent
    ElseIf ending = "STOP" Then
        answer = "Allowed: " & spent & ", and it stops in " & endedAt
    Else
        answer = "Allowed: " & spent
    End If
    Own_MOVE_CHECK = answer
End Function
