' The TLP_ formulas without Python. They mirror formulas.py, word for word.
Option Explicit
Option Private Module

Private Const MOST_ASKED As Long = 99
Private Const NOW_TITLE As String = "This round"

Private Function SettingOf(settings, label As String) As Long
    SettingOf = FigureOf(FindIn(settings, "Settings", "Setting", label, "Value"), "Settings", label)
End Function

Private Function ShownIn(current, heading As String)
    ShownIn = current(2, ColumnOf(current, NOW_TITLE, heading))
End Function

Function Own_RANGE(hexes, roundNumber, settings, current)
    Dim asked As Long, divisor As Long, shortest As Long, reach As Long
    If Tidy(roundNumber) = "" Then
        asked = FigureOf(ShownIn(current, "Round"), NOW_TITLE, "Round")
        If asked < 1 Then asked = 1
    Else
        asked = NumberOf(roundNumber, "The round", 1, SettingOf(settings, "Rounds"))
    End If
    reach = hexes
    If asked <= SettingOf(settings, "Last night round") Then
        divisor = NumberOf(SettingOf(settings, "Night divides ranges by"), "Night divides ranges by", 1, MOST_ASKED)
        shortest = SettingOf(settings, "Shortest range")
        reach = hexes \ divisor
        If reach < shortest Then reach = shortest
        If reach > hexes Then reach = hexes
    End If
    Own_RANGE = reach
End Function

Function Own_BUFFALO_MOVE(riverHexes, otherCost, damage, settings, chart)
    Dim cost As Long, movement As Long, condition As String, lost
    cost = riverHexes * SettingOf(settings, "River hex cost")
    If Not IsEmpty(otherCost) Then cost = cost + otherCost
    condition = Tidy(damage)
    If condition = "" Then condition = "Normal"
    If condition = "Light" Or condition = "Heavy" Then condition = condition & " damage"
    If condition = "Heavy damage" And riverHexes > 0 Then Wrong "The river would destroy a heavily damaged Water Buffalo"
    lost = FindIn(chart, "Vehicle damage", "Condition", condition, "Movement lost")
    movement = SettingOf(settings, "Buffalo movement")
    If Tidy(lost) <> "" Then movement = movement - FigureOf(lost, "Vehicle damage", condition)
    If cost > movement Then Wrong "That move costs " & cost & ", and a Water Buffalo has a movement of " & movement
    Own_BUFFALO_MOVE = movement - cost
End Function
