
' The two table formulas without Python. They mirror table_formulas.py, word for word.

' The one of the options, which are separated by line feeds, that the asked words fit best.
Private Function Named(asked, label As String, options As String) As String
    Dim one, wanted As String, score As Long, best As Long, total As Long
    wanted = Fold(asked)
    For Each one In Split(options, vbLf)
        score = 1
        If wanted <> "" Then score = Fit(wanted, Fold(one))
        If score > best Then
            best = score
            total = 1
            Named = one
        ElseIf score = best And best > 0 Then
            total = total + 1
        End If
    Next one
    If total <> 1 Then Wrong label & " must be " & Listed(options, "or")
End Function

' What the asked words name under a heading, among the rows that are listed. Only the rows that have it stay listed.
Private Function Narrowed(tables, found As String, heading As String, asked) As String
    Dim c As Long, r, options As String, chosen As String, kept As String, words() As String
    ReDim words(UBound(tables, 1))
    c = ColumnOf(tables, "Roll tables", heading)
    For Each r In Split(found, " ")
        words(CLng(r)) = Tidy(tables(CLng(r), c))
        If InStr(options & vbLf, vbLf & words(CLng(r)) & vbLf) = 0 Then options = options & vbLf & words(CLng(r))
    Next r
    chosen = Named(asked, heading, Mid(options, 2))
    For Each r In Split(found, " ")
        If words(CLng(r)) = chosen Then kept = kept & " " & r
    Next r
    Narrowed = Mid(kept, 2)
End Function

' The numbers of the rows of one table's column, separated by spaces.
Private Function BandsOf(tableName, columnName, tables) As String
    Dim r As Long, c As Long, found As String, one, asked
    c = ColumnOf(tables, "Roll tables", "Table")
    For r = 2 To UBound(tables, 1)
        If Tidy(tables(r, c)) <> "" Then found = found & " " & r
    Next r
    found = Narrowed(tables, Mid(found, 2), "Table", tableName)
    asked = columnName
    c = ColumnOf(tables, "Roll tables", "Usual")
    For Each one In Split(found, " ")
        If Tidy(asked) = "" And Tidy(tables(CLng(one), c)) <> "" Then asked = tables(CLng(one), ColumnOf(tables, "Roll tables", "Column"))
    Next one
    BandsOf = Narrowed(tables, found, "Column", asked)
End Function

' `low` and `high` are the numbers of the columns From and To.
Private Function BandFor(tables, bands As String, total As Long, low As Long, high As Long) As Long
    Dim r
    For Each r In Split(bands, " ")
        If tables(CLng(r), low) <= total And total <= tables(CLng(r), high) Then BandFor = CLng(r)
    Next r
End Function

Function Own_RESULT(tableName, roll, columnName, tables)
    Dim bands As String, r As Long
    bands = BandsOf(tableName, columnName, tables)
    r = BandFor(tables, bands, CLng(roll), ColumnOf(tables, "Roll tables", "From"), ColumnOf(tables, "Roll tables", "To"))
    If r = 0 Then Wrong "That table has no row for " & roll
    Own_RESULT = tables(r, ColumnOf(tables, "Roll tables", "Result"))
End Function

' Counted from 0, and no further than either end.
Private Function NthOfD66(ByVal place As Long) As Long
    If place < 0 Then place = 0
    If place > 35 Then place = 35
    NthOfD66 = 10 * (place \ 6 + 1) + place Mod 6 + 1
End Function

' How many throws of such dice as 3d6 give each total.
Private Function WaysOf(dice As String)
    Dim ways() As Double, sides As Long, number As Long, die As Long, total As Long, face As Long
    number = Val(Split(dice, "d")(0))
    sides = Val(Split(dice, "d")(1))
    ReDim ways(number * sides)
    ways(0) = 1
    For die = 1 To number
        For total = die * sides To 0 Step -1
            ways(total) = 0
            For face = 1 To sides
                If face <= total Then ways(total) = ways(total) + ways(total - face)
            Next face
        Next total
    Next die
    WaysOf = ways
End Function

Function Own_ODDS(tableName, result, modifier, columnName, tables)
    Dim bands As String, dice As String, firstRow As Long, roll As Long, total As Long, added As Long
    Dim low As Long, high As Long, ways, hits As Double, throws As Double
    bands = Narrowed(tables, BandsOf(tableName, columnName, tables), "Result", result)
    firstRow = Val(Split(bands, " ")(0))
    dice = Fold(tables(firstRow, ColumnOf(tables, "Roll tables", "Dice")))
    added = tables(firstRow, ColumnOf(tables, "Roll tables", "Modifier"))
    If Not IsEmpty(modifier) Then added = added + modifier
    If Right(dice, 6) = "from 0" Then added = added - 1
    low = ColumnOf(tables, "Roll tables", "From")
    high = ColumnOf(tables, "Roll tables", "To")
    If dice = "d66" Then ways = WaysOf("1d36") Else ways = WaysOf(CStr(Split(dice, " ")(0)))
    For roll = 1 To UBound(ways)
        total = roll + added
        If dice = "d66" Then total = NthOfD66(total - 1)
        If BandFor(tables, bands, total, low, high) > 0 Then hits = hits + ways(roll)
        throws = throws + ways(roll)
    Next roll
    Own_ODDS = hits / throws
End Function
