' Reads and writes a game's tables for hosts/excel.py. A call from Python into Excel is slow and one
' inside Excel is not, so this gathers a click's work into a few calls. No error leaves this module:
' it would stop at a dialog, with Python still waiting.
Option Explicit
Option Private Module

Private Const MOST_SELECTED As Long = 6000

' One line of tab-separated fields for the workbook, for each table, and for each selected row.
Function TurnsheetSurvey(ByVal bookName As String) As String
    Dim book As Object, sheet As Object, table As Object, report As String, lastRow As Long
    On Error GoTo failed
    Set book = Application.Workbooks(bookName)
    report = Join(Array("book", book.FullName, Flag(book.Date1904), Flag(book.ReadOnly), _
        Application.International(xlListSeparator)), vbTab)
    For Each sheet In book.Worksheets
        lastRow = sheet.UsedRange.Row + sheet.UsedRange.Rows.Count - 1
        For Each table In sheet.ListObjects
            report = report & vbLf & Join(Array("table", table.Name, sheet.Name, table.Range.Address, _
                Flag(table.ShowTotals), CStr(lastRow), Flag(sheet.ProtectContents), Flag(AnyFormula(table))), vbTab)
        Next table
    Next sheet
    TurnsheetSurvey = report & SelectedRows(book)
    Exit Function
failed:
    TurnsheetSurvey = "error" & vbTab & Err.Description
End Function

' The values of each line of "sheet, address".
Function TurnsheetRead(ByVal bookName As String, ByVal places As String)
    Dim steps, fields, blocks(), i As Long
    On Error GoTo failed
    steps = Split(places, vbLf)
    ReDim blocks(0 To UBound(steps))
    For i = 0 To UBound(steps)
        fields = Split(steps(i), vbTab)
        blocks(i) = Application.Workbooks(bookName).Worksheets(CStr(fields(0))).Range(fields(1)).Value
    Next i
    TurnsheetRead = blocks
    Exit Function
failed:
    TurnsheetRead = "error" & vbTab & Err.Description
End Function

' Carries out a list of steps. A step is a line of fields, and a "put" is followed by its values.
' Excel's settings change only inside this one call, so a Python that dies cannot leave them changed.
Function TurnsheetWrite(ByVal bookName As String, ByVal steps) As String
    Dim book As Object, fields, i As Long, calculation As Long, events As Boolean, drawing As Boolean
    calculation = Application.Calculation
    events = Application.EnableEvents
    drawing = Application.ScreenUpdating
    On Error GoTo failed
    Application.Calculation = xlCalculationManual
    Application.EnableEvents = False
    Application.ScreenUpdating = False
    Set book = Application.Workbooks(bookName)
    If Not IsArray(steps) Then steps = Split(steps, vbLf)
    For i = LBound(steps) To UBound(steps)
        If Not IsArray(steps(i)) Then
            fields = Split(steps(i), vbTab)
            Select Case fields(0)
                Case "open"
                    OpenTable book.Worksheets(CStr(fields(1))).ListObjects(CStr(fields(2))), CStr(fields(3))
                Case "put"
                    book.Worksheets(CStr(fields(1))).Range(fields(2)).Value = steps(i + 1)
                Case "close"
                    Refilter book.Worksheets(CStr(fields(1)))
            End Select
        End If
    Next i
done:
    On Error Resume Next
    Application.Calculation = calculation
    Application.EnableEvents = events
    Application.ScreenUpdating = drawing
    Exit Function
failed:
    TurnsheetWrite = "error" & vbTab & Err.Description
    Resume done
End Function

' Brings the formulas up to date, also in manual calculation, and saves if asked to.
Function TurnsheetFinish(ByVal bookName As String, ByVal saving As Boolean) As String
    On Error GoTo failed
    If Application.Calculation = xlCalculationManual Then Application.Calculate
    If saving Then Application.Workbooks(bookName).Save
    Exit Function
failed:
    TurnsheetFinish = "error" & vbTab & Err.Description
End Function

' A block written over filtered rows lands in the wrong ones. Showing the rows keeps the filter's criteria.
Private Sub OpenTable(table As Object, grown As String)
    Dim before As Long, c As Long, target As Object, other As Object
    For Each other In table.Parent.ListObjects
        If IsFiltered(other) Then other.Range.EntireRow.Hidden = False
    Next other
    Set target = table.Parent.Range(grown)
    before = table.Range.Rows.Count
    If target.Rows.Count <= before Then Exit Sub
    table.Resize target
    For c = 1 To target.Columns.Count
        target.Cells(before + 1, c).Resize(target.Rows.Count - before, 1).NumberFormat = target.Cells(before, c).NumberFormat
    Next c
    ' The rest of the look is not worth failing a click for.
    On Error Resume Next
    target.Rows(before).AutoFill target.Rows(before).Resize(target.Rows.Count - before + 1), xlFillFormats
End Sub

Private Sub Refilter(sheet As Object)
    Dim table As Object
    For Each table In sheet.ListObjects
        If IsFiltered(table) Then table.AutoFilter.ApplyFilter
    Next table
End Sub

Private Function IsFiltered(table As Object) As Boolean
    Dim i As Long
    If Not table.ShowAutoFilter Then Exit Function
    For i = 1 To table.AutoFilter.Filters.Count
        If table.AutoFilter.Filters(i).On Then IsFiltered = True
    Next i
End Function

' HasFormula is Null if only some cells have one.
Private Function AnyFormula(table As Object) As Boolean
    Dim found
    found = table.Range.HasFormula
    If IsNull(found) Then AnyFormula = True Else AnyFormula = found
End Function

Private Function SelectedRows(book As Object) As String
    Dim area As Object, sheet As Object, r As Long, lastRow As Long, found As String
    If ActiveWorkbook Is Nothing Then Exit Function
    If ActiveWorkbook.Name <> book.Name Or TypeName(Selection) <> "Range" Then Exit Function
    Set sheet = Selection.Worksheet
    lastRow = sheet.UsedRange.Row + sheet.UsedRange.Rows.Count - 1
    If lastRow > MOST_SELECTED Then lastRow = MOST_SELECTED
    For Each area In Selection.Areas
        For r = area.Row To area.Row + area.Rows.Count - 1
            If r > lastRow Then Exit For
            If Not sheet.Rows(r).Hidden Then found = found & vbTab & r
        Next r
    Next area
    SelectedRows = vbLf & "rows" & vbTab & sheet.Name & found
End Function

' CStr(True) is in the language of Excel.
Private Function Flag(ByVal value As Boolean) As String
    Flag = IIf(value, "1", "0")
End Function
