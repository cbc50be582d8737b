' Lets the formulas read this workbook's tables where Python cannot answer: on a Mac, in Calc,
' or without the add-in. It mirrors engine/formulas.py, and a test holds the two equal.
Option Explicit
Option Private Module

Private Const MONTH_NAMES As String = "january february march april may june july august september october november december"
Private Const NOT_PLAIN As String = "*[! -~]*"
Private seeded As Boolean

' Apart, because Calc takes a variable for an object throughout a procedure that puts a dot after it.
Private Function CellsValue(ByVal cellRange As Object)
    CellsValue = cellRange.Value
End Function

Function Valued(given)
    If IsObject(given) Then Valued = CellsValue(given) Else Valued = given
End Function

' Calc passes a 0 for an argument that is left out before another.
Function IsLeftOut(given) As Boolean
    If Not InCalc() Or IsObject(given) Then Exit Function
    If IsNumber(given) Then IsLeftOut = (given = 0)
End Function

Function GivenValue(found)
    If IsError(found) Then Wrong "An argument holds an error value"
    GivenValue = found
End Function

Function FullDate(d As Date) As String
    FullDate = Day(d) & " " & Mid("JanFebMarAprMayJunJulAugSepOctNovDec", Month(d) * 3 - 2, 3) & " " & Year(d)
End Function

Function GivenDay(found)
    If VarType(found) = vbDate Then
        GivenDay = FullDate(CDate(found))
    ElseIf IsNumber(found) Then
        GivenDay = FullDate(SerialDay(found))
    Else
        GivenDay = GivenValue(found)
    End If
End Function

Function GivenDate(given)
    Dim found, d As Date
    found = GivenValue(given)
    If VarType(found) = vbDate Then
        d = found
    ElseIf IsNumber(found) Then
        If found < 1 Or found > 100000 Then found = 1
        d = SerialDay(found)
    Else
        GivenDate = found
        Exit Function
    End If
    GivenDate = Year(d) & "-" & Month(d) & "-" & Day(d)
End Function

' Any number of values and ranges, as one line each.
Function GivenList(items) As String
    Dim i As Long, found, one, joined As String
    For i = LBound(items) To UBound(items)
        found = Valued(items(i))
        If IsArray(found) Then
            For Each one In found
                joined = joined & Tidy(GivenValue(one)) & vbLf
            Next one
        Else
            joined = joined & Tidy(GivenValue(found)) & vbLf
        End If
    Next i
    GivenList = joined
End Function

Function TableValues(tableName As String, title As String)
    Dim sheet As Object, found
    On Error Resume Next
    If InCalc() Then
        found = CalcTable(tableName)
    Else
        For Each sheet In ThisWorkbook.Worksheets
            found = sheet.ListObjects(tableName).Range.Value
            If IsArray(found) Then Exit For
        Next sheet
    End If
    On Error GoTo 0
    If Not IsArray(found) Then Wrong "The " & title & " table is missing"
    TableValues = found
End Function

' Calc is slow to hand over a long table, so there this gives only the rows that may have the asked name.
Function TableWith(tableName As String, title As String, heading As String, asked)
    Dim found
    If InCalc() Then found = CalcRowsWith(tableName, heading, TellingWord(Fold(asked)))
    If IsArray(found) Then TableWith = found Else TableWith = TableValues(tableName, title)
End Function

' The word that the fewest names are likely to have: the longest with a digit, or else the longest.
Private Function TellingWord(words As String) As String
    Dim word, weight As Long, best As Long
    For Each word In Split(words & " ", " ")
        weight = Len(word) + IIf(word Like "*#*", 100, 0)
        If weight > best And InStr(word, "\") = 0 Then
            TellingWord = word
            best = weight
        End If
    Next word
End Function

' The second player's tables have the first's names, with a 2 at the end.
Function TableEnding(player) As String
    Dim sides, r As Long, c As Long, options As String
    If Tidy(player) = "" Then Exit Function
    sides = TableValues("Players", "Players")
    c = ColumnOf(sides, "Players", "Player")
    For r = 2 To UBound(sides, 1)
        If Tidy(sides(r, c)) <> "" Then options = options & vbLf & Tidy(sides(r, c))
    Next r
    If OneOf(player, "Player", Mid(options, 2)) <> Split(options, vbLf)(1) Then TableEnding = "2"
End Function

Function IsNumber(value) As Boolean
    Select Case VarType(value)
        Case vbInteger, vbLong, vbSingle, vbDouble, vbCurrency
            IsNumber = True
    End Select
End Function

Function Tidy(value) As String
    Dim words As String
    If IsError(value) Or IsEmpty(value) Then Exit Function
    words = CStr(value)
    If words Like NOT_PLAIN Then words = Respelled(Replace(Replace(Replace(words, vbTab, " "), vbLf, " "), vbCr, " "), TidiedLetters())
    Do While InStr(words, "  ") > 0
        words = Replace(words, "  ", " ")
    Loop
    Tidy = Trim(words)
End Function

Function Fold(value) As String
    Dim words As String
    words = Tidy(value)
    If words Like NOT_PLAIN Then words = Respelled(words, FoldedLetters())
    Fold = LCase(words)
End Function

' Each character that is in one of the lists of TurnsheetLetters, as that list has it.
Private Function Respelled(words As String, letters As String) As String
    Dim i As Long, code As Long, mark As Long, part, found As String
    For i = 1 To Len(words)
        code = AscW(Mid(words, i, 1))
        If code < 0 Then code = code + 65536
        mark = 0
        If code > 127 Then mark = InStr(letters, " " & Hex(code) & "=")
        If mark = 0 Then
            found = found & Mid(words, i, 1)
        Else
            mark = InStr(mark, letters, "=") + 1
            For Each part In Split(Mid(letters, mark, InStr(mark, letters, " ") - mark), "+")
                If part <> "" Then found = found & ChrW(CLng("&H" & part))
            Next part
        End If
    Next i
    Respelled = found
End Function

Function IsDigits(words As String, longest As Long) As Boolean
    Dim i As Long
    If Len(words) = 0 Or Len(words) > longest Then Exit Function
    For i = 1 To Len(words)
        If InStr("0123456789", Mid(words, i, 1)) = 0 Then Exit Function
    Next i
    IsDigits = True
End Function

Function WholeOr(value, least As Long, most As Long, reason As String) As Long
    Dim words As String, amount As Double, mark As Long, negative As Boolean
    If IsNumber(value) Then
        amount = value
    Else
        words = Replace(Tidy(value), ",", ".")
        mark = InStr(words, ".")
        If mark > 0 Then
            If Mid(words, mark) <> ".0" And Mid(words, mark) <> ".00" Then Wrong reason
            words = Left(words, mark - 1)
        End If
        negative = Left(words, 1) = "-"
        If negative Or Left(words, 1) = "+" Then words = Mid(words, 2)
        If Not IsDigits(words, 18) Then Wrong reason
        amount = IIf(negative, -Val(words), Val(words))
    End If
    If amount <> Int(amount) Or amount < least Or amount > most Then Wrong reason
    WholeOr = amount
End Function

Function NumberOf(value, label As String, least As Long, most As Long) As Long
    NumberOf = WholeOr(value, least, most, label & " must be a whole number from " & least & " to " & most)
End Function

Function FigureOf(value, title As String, what As String) As Long
    FigureOf = WholeOr(value, 0, 999, "The " & title & " table has no whole number for " & what)
End Function

' "A, B or C", from options that are separated by line feeds.
Function Listed(options As String, last As String) As String
    Dim mark As Long
    mark = InStrRev(options, vbLf)
    Listed = options
    If mark > 0 Then Listed = Replace(Left(options, mark - 1), vbLf, ", ") & " " & last & " " & Mid(options, mark + 1)
End Function

Function OneOf(value, label As String, options As String) As String
    Dim one, wanted As String
    wanted = Fold(value)
    For Each one In Split(options, vbLf)
        If Fold(one) = wanted Then
            OneOf = one
            Exit Function
        End If
    Next one
    Wrong label & " must be " & Listed(options, "or")
End Function

' 3 for the name itself, 2 for the words in a row, 1 for all of the words, and else 0.
Function Fit(wanted As String, candidate As String) As Long
    Dim word
    If candidate = wanted Then
        Fit = 3
    ElseIf InStr(" " & candidate & " ", " " & wanted & " ") > 0 Then
        Fit = 2
    Else
        For Each word In Split(wanted, " ")
            If InStr(" " & candidate & " ", " " & word & " ") = 0 Then Exit Function
        Next word
        Fit = 1
    End If
End Function

Function ColumnOf(table, title As String, heading As String) As Long
    Dim c As Long
    For c = 1 To UBound(table, 2)
        If VarType(table(1, c)) = vbString Then
            If table(1, c) = heading Then
                ColumnOf = c
                Exit Function
            End If
        End If
    Next c
    For c = 1 To UBound(table, 2)
        If Fold(table(1, c)) = LCase(heading) Then
            ColumnOf = c
            Exit Function
        End If
    Next c
    Wrong "The " & title & " table has no " & heading & " column"
End Function

Function FindIn(table, title As String, keyHeading As String, key, heading As String)
    Dim r As Long, keys As Long, c As Long, wanted As String
    keys = ColumnOf(table, title, keyHeading)
    c = ColumnOf(table, title, heading)
    wanted = Fold(key)
    For r = 2 To UBound(table, 1)
        If Fold(table(r, keys)) = wanted Then
            FindIn = table(r, c)
            Exit Function
        End If
    Next r
End Function

Function RollDie() As Long
    If Not seeded Then Randomize
    seeded = True
    RollDie = Int(Rnd() * 6) + 1
End Function

Function SerialDay(serial) As Date
    Dim from1904 As Boolean
    If InCalc() Then from1904 = CalcCountsFrom1904() Else from1904 = ThisWorkbook.Date1904
    SerialDay = CDate(Int(serial) + IIf(from1904, 1462, 0))
End Function

' A date as a day number, read as tables/dates.py reads it.
Function DayOr(value, gameYear As Long, reason As String) As Long
    Dim d As Date, found As Long
    If VarType(value) = vbDate Then
        found = DayNumber(gameYear, Year(value), Month(value), Day(value))
    ElseIf IsNumber(value) And InCalc() Then
        d = SerialDay(value)
        found = DayNumber(gameYear, Year(d), Month(d), Day(d))
    ElseIf Not IsNumber(value) Then
        found = SpelledDay(Fold(value), gameYear)
    End If
    If found = 0 Then Wrong reason
    DayOr = found
End Function

Private Function SpelledDay(words As String, gameYear As Long) As Long
    Dim parts, numbers(2) As Long, total As Long, named As Long, i As Long, first As Long, other As Long
    parts = Split(Tidy(Replace(Replace(Replace(Replace(words, "-", " "), "/", " "), ".", " "), ",", " ")), " ")
    If UBound(parts) < 1 Or UBound(parts) > 2 Then Exit Function
    For i = 0 To UBound(parts)
        If IsDigits(CStr(parts(i)), 4) Then
            numbers(total) = Val(parts(i))
            total = total + 1
        Else
            If named > 0 Or i = 2 Then Exit Function
            named = MonthNumber(CStr(parts(i)))
            If named = 0 Then Exit Function
        End If
    Next i
    If named > 0 Then
        If total = 1 Then numbers(1) = gameYear
        SpelledDay = DayNumber(gameYear, numbers(1), named, numbers(0))
    ElseIf total = 3 And Len(parts(0)) = 4 Then
        SpelledDay = DayNumber(gameYear, numbers(0), numbers(1), numbers(2))
    Else
        If total = 2 Then numbers(2) = gameYear
        first = DayNumber(gameYear, numbers(2), numbers(1), numbers(0))
        other = DayNumber(gameYear, numbers(2), numbers(0), numbers(1))
        If first = 0 Then first = other
        If other = 0 Or other = first Then SpelledDay = first
    End If
End Function

Private Function MonthNumber(word As String) As Long
    Dim months, i As Long
    months = Split(MONTH_NAMES, " ")
    For i = 0 To 11
        If Len(word) >= 3 And Left(months(i), Len(word)) = word Then MonthNumber = i + 1
    Next i
End Function

Private Function DayNumber(gameYear As Long, ByVal y As Long, ByVal m As Long, ByVal d As Long) As Long
    If y < 100 Then y = y + 1900
    If y >= 2000 Then y = gameYear
    If y < 1901 Or m < 1 Or m > 12 Or d < 1 Or d > 31 Then Exit Function
    If CLng(DateSerial(y, m, 1)) + d > CLng(DateSerial(y + m \ 12, m Mod 12 + 1, 1)) Then Exit Function
    DayNumber = CLng(DateSerial(y, m, d))
End Function
