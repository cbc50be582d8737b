' Tells whether a chart has been edited since the last click. It spells a chart as engine/chart_copies.py does.
Option Explicit
Option Private Module

Private Const LARGEST_FIGURE As Long = 999

Sub FailIfEdited(chartNames)
    Dim copies, chartName, r As Long, first As Long, logged As String
    copies = TableValues("ChartCopies", "Chart copies")
    For Each chartName In chartNames
        logged = ""
        For r = UBound(copies, 1) To 2 Step -1
            If copies(r, 1) = chartName Then
                logged = Mid(copies(r, 4), 2) & logged
                first = r
            End If
        Next r
        If ChartSpelled(CStr(chartName), CStr(copies(first, 2)), Split(copies(first, 3), "|")) <> logged Then
            NotKnown "The " & copies(first, 2) & " chart has been edited. Click Update"
        End If
    Next chartName
End Sub

Private Function ChartSpelled(chartName As String, title As String, headings) As String
    Dim table, places() As Long, r As Long, i As Long, found As String, oneRow As String, words As String, gap
    table = TableValues(chartName, title)
    ReDim places(UBound(headings))
    For i = 0 To UBound(headings)
        places(i) = ColumnOf(table, title, CStr(headings(i)))
    Next i
    For r = 2 To UBound(table, 1)
        oneRow = ""
        For i = 0 To UBound(places)
            If VarType(table(r, places(i))) = vbString Then words = table(r, places(i)) Else words = CellSpelled(table(r, places(i)))
            oneRow = oneRow & words & "|"
        Next i
        For Each gap In Array(" ", vbLf, vbCr, vbTab, ChrW(160))
            oneRow = Replace(oneRow, gap, "")
        Next gap
        If Len(oneRow) > UBound(places) + 1 Then found = found & oneRow
    Next r
    ChartSpelled = found
End Function

Private Function CellSpelled(value) As String
    If VarType(value) = vbDate Then
        CellSpelled = DaySpelled(CDate(value))
    ElseIf VarType(value) = vbBoolean Then
        CellSpelled = IIf(value, "1", "0")
    ElseIf Not IsNumber(value) Then
        CellSpelled = ""
    ElseIf Abs(value) > LARGEST_FIGURE And Abs(value) < 100000 Then
        CellSpelled = DaySpelled(SerialDay(value))
    ElseIf value = Int(value) And Abs(value) <= LARGEST_FIGURE Then
        CellSpelled = CStr(CLng(value))
    ElseIf Abs(value) <= LARGEST_FIGURE Then
        CellSpelled = CStr(CLng(Int(value * 1000000 + 0.5))) & "m"
    End If
End Function

Private Function DaySpelled(d As Date) As String
    DaySpelled = Year(d) & "-" & Right("0" & Month(d), 2) & "-" & Right("0" & Day(d), 2)
End Function
