' What serves every formula: an answer for each cell of a range, and the one lookup. It mirrors engine/formulas.py.
Option Explicit
Option Private Module

Private Const MOST_CELLS As Long = 10000
Private Const MOST_SHOWN As Long = 6
Private Const ANY_OTHER_DAY As String = "Any other day"

Function Answers(formulaName As String, given)
    Dim i As Long, height As Long, width As Long, r As Long, c As Long, one(), grid(), answer
    For i = 0 To UBound(given)
        If IsArray(given(i)) Then
            given(i) = AsGrid(given(i))
            If UBound(given(i), 1) > height Then height = UBound(given(i), 1)
            If UBound(given(i), 2) > width Then width = UBound(given(i), 2)
        End If
    Next i
    If height = 0 Then
        Answers = OneAnswer(formulaName, given)
        Exit Function
    End If
    ReDim grid(1 To height, 1 To width)
    ReDim one(UBound(given))
    For r = 1 To height
        For c = 1 To width
            For i = 0 To UBound(given)
                one(i) = CellOf(given(i), r, c)
            Next i
            answer = OneAnswer(formulaName, one)
            If IsArray(answer) Then Wrong "This formula gives a table, so it cannot take a range"
            grid(r, c) = answer
        Next c
    Next r
    Answers = grid
End Function

' Rows and columns from 1. Excel gives a single row as a list.
Private Function AsGrid(values)
    Dim grid(), r As Long, c As Long, height As Long, width As Long
    height = UBound(values, 1) - LBound(values, 1) + 1
    On Error Resume Next
    width = UBound(values, 2) - LBound(values, 2) + 1
    On Error GoTo 0
    If CDbl(height) * width > MOST_CELLS Then Wrong "A range can have at most " & MOST_CELLS & " cells"
    If width = 0 Then
        ReDim grid(1 To 1, 1 To height)
        For c = 1 To height
            grid(1, c) = values(LBound(values) + c - 1)
        Next c
    Else
        ReDim grid(1 To height, 1 To width)
        For r = 1 To height
            For c = 1 To width
                grid(r, c) = values(LBound(values, 1) + r - 1, LBound(values, 2) + c - 1)
            Next c
        Next r
    End If
    AsGrid = grid
End Function

' A single row or column stands for all of them.
Private Function CellOf(value, ByVal r As Long, ByVal c As Long)
    If IsArray(value) Then
        If UBound(value, 1) = 1 Then r = 1
        If UBound(value, 2) = 1 Then c = 1
        If r > UBound(value, 1) Or c > UBound(value, 2) Then Wrong "The ranges must be of one size"
        CellOf = value(r, c)
    Else
        CellOf = value
    End If
End Function

' The twin of Find. `headings` and `wheres` are arrays of column names, and `asked` has a value for each of `wheres`.
Function FoundIn(table, title As String, gives As String, headings, wheres, ifEmpty As String, asked)
    Dim kept(), i As Long, r As Long, c As Long, total As Long, sum As Double, spilled()
    ReDim kept(UBound(table, 1))
    For r = 2 To UBound(table, 1)
        kept(r) = True
    Next r
    For i = 0 To UBound(wheres)
        If wheres(i) = "" Then
            headings = Array(asked(i))
        ElseIf gives <> "sum" Or Tidy(asked(i)) <> "" Then
            Narrow table, kept, ColumnOf(table, title, CStr(wheres(i))), CStr(wheres(i)), asked(i), gives = "sum"
        End If
    Next i
    c = ColumnOf(table, title, CStr(headings(0)))
    For r = 2 To UBound(table, 1)
        If kept(r) Then kept(r) = (Tidy(table(r, c)) <> "")
        If kept(r) And gives = "first" Then
            FoundIn = table(r, c)
            Exit Function
        ElseIf kept(r) Then
            total = total + 1
            If IsNumber(table(r, c)) Then sum = sum + table(r, c)
        End If
    Next r
    If gives = "sum" Then
        FoundIn = sum
    ElseIf total = 0 Then
        If UBound(asked) >= 0 Then FailIfError Replace(ifEmpty, "{name}", Tidy(asked(0)))
        FoundIn = ifEmpty
    Else
        ReDim spilled(1 To total + 1, 1 To UBound(headings) + 1)
        For i = 0 To UBound(headings)
            c = ColumnOf(table, title, CStr(headings(i)))
            spilled(1, i + 1) = headings(i)
            total = 1
            For r = 2 To UBound(table, 1)
                If kept(r) Then total = total + 1
                If kept(r) Then spilled(total, i + 1) = Tidy(table(r, c))
            Next r
        Next i
        FoundIn = spilled
    End If
End Function

' The twin of FindOnDay.
Function FoundOnDay(table, title As String, gives As String, headings, wheres, ifEmpty As String, asked, usualYear As Long)
    Dim place As Long, dates As Long, r As Long, spelled As String, keys
    Do While wheres(place) <> "Date"
        place = place + 1
    Loop
    dates = ColumnOf(table, title, "Date")
    spelled = FullDate(CDate(DayMeant(asked(place), table(2, dates), usualYear)))
    keys = asked
    keys(place) = ANY_OTHER_DAY
    For r = 2 To UBound(table, 1)
        If CStr(table(r, dates)) = spelled Then keys(place) = spelled
    Next r
    FoundOnDay = FoundIn(table, title, gives, headings, wheres, Replace(ifEmpty, "{date}", spelled), keys)
End Function

Private Function DayMeant(asked, first, usualYear As Long) As Long
    Dim found As Long, gameYear As Long, reason As String
    found = DayOr(first, usualYear, "This turn's date cannot be read")
    If Tidy(asked) <> "" Then
        gameYear = usualYear
        If Abs(Year(CDate(found)) - usualYear) > 1 Then gameYear = Year(CDate(found))
        reason = "The date must have its month spelled out, such as 4 Jan " & gameYear
        found = DayOr(asked, gameYear, reason)
        If Abs(Year(CDate(found)) - gameYear) > 1 Then Wrong reason
    End If
    DayMeant = found
End Function

' Keeps the rows whose cell in column c is the one that the asked words mean, among the kept rows or among all.
Private Sub Narrow(table, kept, c As Long, heading As String, asked, amongAll As Boolean)
    Dim r As Long, wanted As String, words() As String, score As Long, best As Long, found As String, fitting
    ReDim words(UBound(table, 1))
    wanted = Fold(asked)
    For r = 2 To UBound(table, 1)
        If kept(r) Or amongAll Then words(r) = Tidy(table(r, c))
        If words(r) <> "" And best < 3 Then
            If wanted = "" Then score = 3 Else score = Fit(wanted, Fold(words(r)))
            If score > best Then found = ""
            If score > best Then best = score
            If score = best And score > 0 And InStr(found & vbLf, vbLf & words(r) & vbLf) = 0 Then found = found & vbLf & words(r)
        End If
    Next r
    If heading = "Turn" Then found = vbLf & wanted
    If found = "" Then Wrong "No " & LCase(heading) & " fits " & Tidy(asked)
    fitting = Split(Mid(found, 2), vbLf)
    If UBound(fitting) > 0 Then
        If UBound(fitting) >= MOST_SHOWN Then
            ReDim Preserve fitting(MOST_SHOWN)
            fitting(MOST_SHOWN) = "more"
        End If
        Wrong Tidy(asked) & " fits " & Listed(Join(fitting, vbLf), "and")
    End If
    For r = 2 To UBound(table, 1)
        If kept(r) Then kept(r) = (words(r) = fitting(0))
    Next r
End Sub
